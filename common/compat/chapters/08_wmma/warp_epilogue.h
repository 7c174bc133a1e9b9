/** @file
 * Chapter 6's epilogue, for sums that a whole warp holds: they leave in slabs of 16 × 32.
 *
 * Needs what warp_shapes.h needs.
 */
#pragma once

#include "chapters/08_wmma/warp_shapes.h"
#include "chapters/08_wmma/whole_slab.h"

#ifndef WHOLE_SLABS
#define WHOLE_SLABS true ///< Whether a slab that needs no guards goes without them.
#endif

enum {
  SLAB_SHARE = SLAB_ROWS * SLAB_COLS / WARP_THREADS, ///< A slab's sums in each lane.
  STRIP_SLABS = WARP_N / SLAB_COLS,
};

static_assert((int)SLAB_ROWS == STRIP_ROWS, "slabs are cut from strips");

/** A slab for each warp. */
typedef struct {
  alignas(32) Slab of_warp[MULTIPLYING_WARPS];
} Slabs;

/** Lays the warp's sums into the slab. The multiplier defines it, since it knows where they are. */
DEVICE_INLINE void fill_slab(Slab *slab, const int32_t sums[SLAB_SHARE]);

// [epilogue]
/** Fills the slab with slab `number` of the warp's sums, counting along each strip in turn. */
DEVICE_INLINE void pick_slab(Slab *slab, const Sums *sums, int first, int end, int number) {
  UNROLL
  for (int i = first; i < end; ++i) { // registers have no addresses, so ask each in turn
    if (i == number) {
      fill_slab(slab, &sums->of_strip[i / STRIP_SLABS][i % STRIP_SLABS * SLAB_SHARE]);
    }
  }
}

/** Turns slabs `first` up to `end` of a warp's sums into its piece of D, which is at `corner`. */
DEVICE_INLINE void send_slabs(const Gemm *problem, Slab *slab, Coord corner, const Sums *sums,
                              int first, int end) {
  const LinearScaling scaling = linear_scaling(problem);
  KEEP_ROLLED
  for (int number = first; number < end; ++number) {
    const Coord seat = coord_from_index((uint32_t)number, coord2(STRIPS, STRIP_SLABS));
    const Coord place = coord_add(corner, coord_mul(seat, coord2(SLAB_ROWS, SLAB_COLS)));
    if (!coord_inside(place, coord2(problem->m, problem->n))) {
      continue;
    }
    pick_slab(slab, sums, first, end, number);
    __syncwarp();
    if (!WHOLE_SLABS || !is_whole(problem, place)) {
      drain_slab(problem, &scaling, slab, place);
    } else if (problem->out_type == OUT_S32) {
      drain_whole_ints(problem, &scaling, slab, place);
    } else {
      drain_whole_floats(problem, &scaling, slab, place);
    }
    __syncwarp();
  }
}

/** Turns the block's sums into the tile of D at `origin`. */
DEVICE_INLINE void epilogue(const Gemm *problem, Coord origin, const Sums *sums, Slabs *slabs) {
  send_slabs(problem, &slabs->of_warp[threadIdx.x / WARP_THREADS], coord_add(origin, warp_corner()),
             sums, 0, STRIPS * STRIP_SLABS);
}
// [epilogue]
