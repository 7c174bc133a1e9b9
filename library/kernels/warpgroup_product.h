/** @file
 * What Hopper's families share: chapter 12's stages and its consumer's loop, for any type and
 * width.
 *
 * Each warpgroup has 64 rows of the tile. A row of a stage is 128 bytes, whatever K that holds.
 */
#pragma once

#define WGMMA_N TILE_N ///< One wgmma spans the tile.
#include "common/isa/wgmma_async.h"

enum { WARP_M = WGMMA_M / WARPGROUP_WARPS, WARP_N = TILE_N };

#include "chapters/13_persistent/cluster_pipeline.h"
#include "common/isa/registers.h"
#include "library/kernels/entries.h"
#include "library/kernels/warp_tile.h"

static_assert(TILE_M % WGMMA_M == 0, "the tile must be whole warpgroups");
static_assert(TILE_K * A_BITS == 8 * BOX_ROW_BYTES && A_BITS == B_BITS, "a step must fill a box");

/** One step along K, swizzled. */
typedef struct {
  alignas(1024) int8_t a[TILE_M * BOX_ROW_BYTES];
  alignas(1024) int8_t b[TILE_N * BOX_ROW_BYTES];
} Stage;

typedef struct {
  Stage stages[STAGES];
  Pipeline pipeline;
} Ring;

/** How many steps cover K. */
static __device__ __forceinline__ int32_t step_count(const Gemm *problem) {
  return (problem->k + TILE_K - 1) / TILE_K;
}

/** Describes so many rows of A or B to the TMA, in boxes of `box_rows`. */
static inline bool map_operand(TensorMap *map, const int8_t *start, int bits, int32_t rows,
                               int32_t k, int32_t leading, int32_t box_rows) {
  const BoxedMatrix matrix = {start, operand_bytes(leading, bits), bits / 8, rows, k, box_rows};
  return encode_tensor_map(map, matrix);
}

/** For the producer: starts the loads of the step at `k`, from these rows of the two maps. */
static __device__ __forceinline__ void load_stage(Ring *ring, uint32_t iteration,
                                                  const TensorMap *a, const TensorMap *b,
                                                  Coord rows, int32_t k) {
  Mbarrier *full = producer_acquire(&ring->pipeline, iteration, sizeof(Stage));
  Stage *stage = &ring->stages[iteration % STAGES];
  tma_load(stage->a, a, rows.at[ROW], k, full);
  multicast_part(stage->b, b, rows.at[COL], k, full);
}

/** One warp's progress through the ring, and along the K of its present tile. */
typedef struct {
  Ring *ring;
  int32_t warp;
  uint32_t iteration;
  int32_t step;
} Consumer;

/** Hands back the stage before the present one. */
static __device__ __forceinline__ void release_last_stage(const Consumer *me) {
  if (CLUSTER_BLOCKS == 1) {
    consumer_release(&me->ring->pipeline, me->iteration - 1);
  } else {
    cluster_release(&me->ring->pipeline, me->iteration - 1);
  }
}

// [loop]
/** Multiplies every step before `end`. The last of them is still under way when this returns. */
static __device__ __forceinline__ void consume_until(Consumer *me, Accumulators *accumulators,
                                                     int32_t end) {
#pragma unroll 1
  for (; me->step < end; ++me->step, ++me->iteration) {
    consumer_wait(&me->ring->pipeline, me->iteration);
    const Stage *stage = &me->ring->stages[me->iteration % STAGES];
    const int32_t own_row = me->warp / WARPGROUP_WARPS * WGMMA_M;
    const uint64_t a = wgmma_descriptor(&stage->a[own_row * BOX_ROW_BYTES]);
    const uint64_t b = wgmma_descriptor(stage->b);
    wgmma_fence();
#pragma unroll
    for (uint32_t byte = 0; byte < BOX_ROW_BYTES; byte += WGMMA_K) {
      wgmma(accumulators->at[0], a + byte / 16, b + byte / 16, me->step > 0 || byte > 0);
    }
    wgmma_commit();
    wgmma_wait_for_older();
    if (me->step > 0) {
      release_last_stage(me);
    }
  }
}
// [loop]

/** Multiplies the rest of the tile's steps, and waits for them. With K = 0 nothing changes. */
static __device__ __forceinline__ void consume_rest(Consumer *me, Accumulators *accumulators,
                                                    int32_t steps) {
  consume_until(me, accumulators, steps);
  wgmma_wait_for_all(accumulators->at[0]);
  if (steps > 0) {
    release_last_stage(me);
  }
  me->step = 0;
}
