/** @file
 * The nest of shapes: accumulators in a thread, threads in a warp, warps in a block.
 *
 * Define THREAD_M, THREAD_N, LANES_M, LANES_N, WARPS_M and WARPS_N first.
 */
#pragma once

#include "chapters/01_coords/coord.h"

// [shapes]
enum {
  WARP_M = LANES_M * THREAD_M, ///< A warp's tile, down
  WARP_N = LANES_N * THREAD_N, ///< and across.
  TILE_M = WARPS_M * WARP_M,   ///< A block's tile, down
  TILE_N = WARPS_N * WARP_N,   ///< and across.
  BLOCK_THREADS = WARPS_M * WARPS_N * WARP_THREADS,
};
static_assert(LANES_M * LANES_N == WARP_THREADS, "the lanes must make up one warp");

/** The top left of this warp's tile, within the block's. */
static __device__ __forceinline__ Coord warp_corner(void) {
  const Coord warp = coord_from_index(threadIdx.x / WARP_THREADS, coord2(WARPS_M, WARPS_N));
  return coord_mul(warp, coord2(WARP_M, WARP_N));
}

/** This thread's place among its warp's lanes. */
static __device__ __forceinline__ Coord lane_place(void) {
  return coord_from_index(threadIdx.x % WARP_THREADS, coord2(LANES_M, LANES_N));
}

/** Where this thread's accumulator (row, col) lies in the block's tile. Lanes interleave. */
static __device__ __forceinline__ Coord accumulator_place(int row, int col) {
  return coord_add(coord_add(warp_corner(), lane_place()), coord2(row * LANES_M, col * LANES_N));
}
// [shapes]
