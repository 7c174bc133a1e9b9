/** @file
 * Chapter 19's layer: Hopper's main loop, for bytes whose scales change along K.
 *
 * A step is one block of K. The tensor cores add up that step alone, as partial sums. Those are
 * then promoted: scaled, and added to the tile's accumulators by ordinary f32 arithmetic.
 */
#pragma once

// [parts]
#if SWAPPED
#define WGMMA_N TILE_M
#elif TILE_N == 256 // partial sums for all of it would not fit, so it goes in two parts
#define WGMMA_N 128
#else
#define WGMMA_N TILE_N
#endif
// [parts]
enum { STACKED_ROWS = SWAPPED ? TILE_N : TILE_M };

#include "chapters/09_mma_sync/accumulator_layout.h"
#include "library/kernels/stage_scales.h"

#include "library/kernels/consumer.h"
#include "library/kernels/scale_loader.h"

enum { PARTIAL_SHARE = WGMMA_SHARE, PARTS = TILE_SHARE / PARTIAL_SHARE };

// [promote]
/** Adds one part's partial sums to its accumulators. They lie in two rows, and so have two
 * factors for each strip.
 */
static __device__ __forceinline__ void promote(Accumulators *accumulators, int part,
                                               const WgmmaAccumulator partial[PARTIAL_SHARE],
                                               const Factors *factors) {
#pragma unroll
  for (int i = 0; i < PARTIAL_SHARE; ++i) {
    const int own = part * PARTIAL_SHARE + i;
    accumulators->at[own] = fmaf(factor_of(factors, own), (float)partial[i], accumulators->at[own]);
  }
}
// [promote]

/** wgmma_descriptor(), with warp_uniform()'s proof. wgmma reads its descriptors from registers that
 * the warp shares, and without the proof each would be copied there in between two wgmmas.
 */
static __device__ __forceinline__ uint64_t uniform_descriptor(const int8_t *tile) {
  const uint64_t own = wgmma_descriptor(tile);
  return own >> 32 << 32 | (uint32_t)warp_uniform((int32_t)own);
}

/** Starts the four wgmmas of one part of a step. The first overwrites the partial sums. */
static __device__ __forceinline__ void multiply_part(WgmmaAccumulator partial[PARTIAL_SHARE],
                                                     uint64_t stage, int32_t warp, int part) {
  const uint32_t own_rows = (uint32_t)warp / WARPGROUP_WARPS * WGMMA_M * BOX_ROW_BYTES;
  const uint32_t first = (SWAPPED ? offsetof(Stage, b) : 0) + own_rows;
  const uint32_t second =
      (SWAPPED ? 0 : offsetof(Stage, b)) + (uint32_t)part * WGMMA_N * BOX_ROW_BYTES;
  wgmma_fence();
#pragma unroll
  for (uint32_t byte = 0; byte < BOX_ROW_BYTES; byte += WGMMA_K) {
    wgmma(partial, stage + (first + byte) / 16, stage + (second + byte) / 16, byte > 0);
  }
  wgmma_commit();
}

/** Starts a tile. */
static __device__ __forceinline__ void clear_accumulators(Accumulators *accumulators) {
#pragma unroll
  for (int i = 0; i < TILE_SHARE; ++i) {
    accumulators->at[i] = 0;
  }
}

// [loop]
/** Multiplies every step before `end`. While one warpgroup promotes, another has the tensor cores.
 */
BULKY_INLINE void main_loop(Consumer *me, Accumulators *accumulators, int32_t end) {
  const bool scaled = me->inputs->batch.layer.a_scales != NULL;
  WgmmaAccumulator partial[PARTIAL_SHARE];
  wgmma_clear(partial);
#pragma unroll 1
  for (; me->step < end; ++me->step, step_along(&me->at)) {
    const uint64_t stage = uniform_descriptor(me->at.stage->a);
    mbarrier_wait(&me->at.barriers->full, me->at.lap);
    me->held = &me->at.barriers->empty;
    const Factors factors = load_factors(scaled, &me->at.barriers->scales, me->warp * WARP_ROWS);
#pragma unroll
    for (int part = 0; part < PARTS; ++part) {
      multiply_part(partial, stage, me->warp, part);
      if (part == 0) {
        mbarrier_arrive(me->held); // this lane has its scales
      }
      wgmma_wait_for_all(partial);
      if (part == PARTS - 1) {
        release_held_stage(me);
      }
      promote(accumulators, part, partial, &factors);
    }
  }
}
// [loop]

/** That loop; or for an idle warp, its waits alone. */
BULKY_INLINE void consume_until(Consumer *me, Accumulators *accumulators, int32_t end) {
  if (!me->idle) {
    main_loop(me, accumulators, end);
  }
#pragma unroll 1
  for (; me->step < end; ++me->step) {
    mbarrier_wait(&me->at.barriers->full, me->at.lap);
    skip_stage(me);
  }
}

/** Nothing is under way at the end of a tile. */
static __device__ __forceinline__ void finish_tile(Consumer *me, const Accumulators *accumulators) {
  (void)accumulators;
  me->step = 0;
}
