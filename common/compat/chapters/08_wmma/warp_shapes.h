/** @file
 * The nest of shapes, now that the warp is the smallest thing that multiplies.
 *
 * Define WARP_M, WARP_N, WARPS_M and WARPS_N first.
 */
#pragma once

#include "chapters/01_coords/coord.h"

#ifndef PRODUCER_WARPS
#define PRODUCER_WARPS 0 ///< Further warps that only load. Chapter 12 has the first.
#endif

// [shapes]
enum {
  TILE_M = WARPS_M * WARP_M,
  TILE_N = WARPS_N * WARP_N,
  MULTIPLYING_WARPS = WARPS_M * WARPS_N,
  BLOCK_THREADS = (MULTIPLYING_WARPS + PRODUCER_WARPS) * WARP_THREADS,
  STRIP_ROWS = 16, ///< A warp's piece of D is a stack of strips this high.
  STRIPS = WARP_M / STRIP_ROWS,
};

/** One lane's share of its warp's sums. A strip's first 8 are in columns 0–15, and so on. */
typedef struct {
  int32_t of_strip[STRIPS][STRIP_ROWS * WARP_N / WARP_THREADS];
} Sums;
// [shapes]
static_assert(WARP_M % STRIP_ROWS == 0 && WARP_N % 32 == 0, "a warp must have whole slabs");

/** The top left of a warp's sums, within the block's tile. */
DEVICE_INLINE Coord corner_of_warp(uint32_t warp) {
  return coord_mul(coord_from_index(warp, coord2(WARPS_M, WARPS_N)), coord2(WARP_M, WARP_N));
}

/** The same for this thread's warp. */
DEVICE_INLINE Coord warp_corner(void) {
  return corner_of_warp(threadIdx.x / WARP_THREADS);
}
