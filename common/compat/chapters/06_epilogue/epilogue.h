/** @file
 * Layer 6, the exchange: a warp's lanes trade their scattered sums for runs of neighbours.
 *
 * Needs what thread_mma.h needs.
 */
#pragma once

#include "chapters/04_thread_mma/thread_mma.h"

// [shape]
enum {
  SLAB_THREAD_ROWS = THREAD_M / 2, ///< Half at a time, to fit in the tiles' space.
  SLAB_ROWS = SLAB_THREAD_ROWS * LANES_M,
  SLAB_COLS = WARP_N,
  SLAB_PADDING = LANES_N, ///< Gives each lane its own bank.
};
// [shape]
static_assert(THREAD_M % SLAB_THREAD_ROWS == 0, "the sums must make whole slabs");

#include "chapters/06_epilogue/slab.h"

/** A slab for each warp. */
typedef struct {
  Slab of_warp[BLOCK_THREADS / WARP_THREADS];
} Slabs;

// [exchange]
/** Lays this thread's rows from `first_row` on into the slab, in the order that they have in D. */
DEVICE_INLINE void fill_slab(Slab *slab, const Sums *sums, int first_row) {
  UNROLL
  for (int row = 0; row < SLAB_THREAD_ROWS; ++row) {
    UNROLL
    for (int col = 0; col < THREAD_N; ++col) {
      const Coord place = coord_sub(sum_place(row, col), warp_corner());
      slab->at[place.at[ROW]][place.at[COL]] = sums->at[first_row + row][col];
    }
  }
}

/** Turns the block's sums into the tile of D at `origin`. */
DEVICE_INLINE void epilogue(const Gemm *problem, Coord origin, const Sums *sums, Slabs *slabs) {
  const LinearScaling scaling = linear_scaling(problem);
  const Coord corner = coord_add(origin, warp_corner());
  Slab *slab = &slabs->of_warp[threadIdx.x / WARP_THREADS];
  UNROLL
  for (int row = 0; row < THREAD_M; row += SLAB_THREAD_ROWS) {
    fill_slab(slab, sums, row);
    __syncwarp();
    drain_slab(problem, &scaling, slab, coord_add(corner, coord2(row * LANES_M, 0)));
    __syncwarp();
  }
}
// [exchange]
