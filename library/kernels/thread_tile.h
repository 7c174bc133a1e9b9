/** @file
 * Chapter 4's nest of shapes, worked out from the block's tile.
 *
 * Include a type first. Define TILE_M, TILE_N, TILE_K, THREAD_M and THREAD_N.
 */
#pragma once

#include "chapters/01_coords/coord.h"

enum {
  LANES_M = 4,
  LANES_N = 8,
  WARP_M = LANES_M * THREAD_M,
  WARP_N = LANES_N * THREAD_N,
  WARPS_M = TILE_M / WARP_M,
  WARPS_N = TILE_N / WARP_N,
  BLOCK_THREADS = WARPS_M * WARPS_N * WARP_THREADS,
};
static_assert(TILE_M % WARP_M == 0 && TILE_N % WARP_N == 0, "the tile must be whole warp tiles");

#include "library/kernels/tile_iterator.h"

/** One thread's tile of D. Its rows lie LANES_M apart, and its columns LANES_N. */
typedef struct {
  Accumulator at[THREAD_M][THREAD_N];
} Accumulators;

/** The top left of this warp's tile, within the block's. */
static __device__ __forceinline__ Coord warp_corner(void) {
  const Coord warp = coord_from_index(threadIdx.x / WARP_THREADS, coord2(WARPS_M, WARPS_N));
  return coord_mul(warp, coord2(WARP_M, WARP_N));
}
