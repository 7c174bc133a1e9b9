/** @file
 * The nest of shapes: sums in a thread, threads in a warp, warps in a block.
 *
 * Define THREAD_M, THREAD_N, LANES_M, LANES_N, WARPS_M and WARPS_N first.
 */
#pragma once

#include "chapters/01_coords/coord.h"

// [shapes]
enum {
  WARP_M = LANES_M * THREAD_M, ///< Sums per warp, down
  WARP_N = LANES_N * THREAD_N, ///< and across.
  TILE_M = WARPS_M * WARP_M,   ///< Sums per block, down
  TILE_N = WARPS_N * WARP_N,   ///< and across.
  BLOCK_THREADS = WARPS_M * WARPS_N * WARP_THREADS,
};
static_assert(LANES_M * LANES_N == WARP_THREADS, "the lanes must make up one warp");

/** The top left of this warp's sums, within the block's tile. */
DEVICE_INLINE Coord warp_corner(void) {
  const Coord warp = coord_from_index(threadIdx.x / WARP_THREADS, coord2(WARPS_M, WARPS_N));
  return coord_mul(warp, coord2(WARP_M, WARP_N));
}

/** This thread's seat in its warp. */
DEVICE_INLINE Coord lane_seat(void) {
  return coord_from_index(threadIdx.x % WARP_THREADS, coord2(LANES_M, LANES_N));
}

/** Where this thread's sum (row, col) lies in the tile. Lanes interleave, like dealt cards. */
DEVICE_INLINE Coord sum_place(int row, int col) {
  return coord_add(coord_add(warp_corner(), lane_seat()), coord2(row * LANES_M, col * LANES_N));
}
// [shapes]
