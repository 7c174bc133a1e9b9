/** @file
 * Layer 6, the exchange: a warp's lanes trade their scattered accumulators for runs of neighbours.
 *
 * Needs what outer_product.h needs.
 */
#pragma once

#include "chapters/04_thread_mma/outer_product.h"

// [shape]
enum {
  SUBTILE_THREAD_ROWS = THREAD_M / 2, ///< Half at a time, to fit in the tiles' space.
  SUBTILE_ROWS = SUBTILE_THREAD_ROWS * LANES_M,
  SUBTILE_COLS = WARP_N,
  SUBTILE_PADDING = LANES_N, ///< Gives each lane its own bank.
};
// [shape]
static_assert(THREAD_M % SUBTILE_THREAD_ROWS == 0, "the accumulators must make whole subtiles");

#include "chapters/06_epilogue/subtile.h"

/** A subtile for each warp. */
typedef struct {
  Subtile of_warp[BLOCK_THREADS / WARP_THREADS];
} Subtiles;

// [exchange]
/** Lays this thread's rows from `first_row` on into the subtile, in the order that D has. */
static __device__ __forceinline__ void
fill_subtile(Subtile *subtile, const Accumulators *accumulators, int first_row) {
#pragma unroll
  for (int row = 0; row < SUBTILE_THREAD_ROWS; ++row) {
#pragma unroll
    for (int col = 0; col < THREAD_N; ++col) {
      const Coord place = coord_sub(accumulator_place(row, col), warp_corner());
      subtile->at[place.at[ROW]][place.at[COL]] = accumulators->at[first_row + row][col];
    }
  }
}

/** Turns the block's accumulators into the tile of D at `origin`. */
static __device__ __forceinline__ void
epilogue(const Gemm *problem, Coord origin, const Accumulators *accumulators, Subtiles *subtiles) {
  const LinearScaling scaling = linear_scaling(problem);
  const Coord corner = coord_add(origin, warp_corner());
  Subtile *subtile = &subtiles->of_warp[threadIdx.x / WARP_THREADS];
#pragma unroll
  for (int row = 0; row < THREAD_M; row += SUBTILE_THREAD_ROWS) {
    fill_subtile(subtile, accumulators, row);
    __syncwarp();
    drain_subtile(problem, &scaling, subtile, coord_add(corner, coord2(row * LANES_M, 0)));
    __syncwarp();
  }
}
// [exchange]
