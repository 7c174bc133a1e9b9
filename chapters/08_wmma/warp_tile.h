/** @file
 * The nest of shapes, now that the warp is the smallest thing that multiplies.
 *
 * Define WARP_M, WARP_N, WARPS_M and WARPS_N first.
 */
#pragma once

#include "chapters/01_coords/coord.h"

// [shapes]
enum {
  TILE_M = WARPS_M * WARP_M,
  TILE_N = WARPS_N * WARP_N,
  MMA_WARPS = WARPS_M * WARPS_N,
  MMA_M = 16,                ///< The rows of D that one matrix multiply-add, or MMA, makes.
  MMA_ROWS = WARP_M / MMA_M, ///< A warp's tile is so many rows of MMAs.
};

/** One lane's share of its warp's tile. An MMA row's first 8 are in columns 0–15, and so on. */
typedef struct {
  int32_t at[MMA_ROWS][MMA_M * WARP_N / WARP_THREADS];
} Accumulators;
// [shapes]
static_assert(WARP_M % MMA_M == 0 && WARP_N % 32 == 0, "a warp must have whole subtiles");

/** The top left of a warp's tile, within the block's. */
static __device__ __forceinline__ Coord corner_of_warp(uint32_t warp) {
  return coord_mul(coord_from_index(warp, coord2(WARPS_M, WARPS_N)), coord2(WARP_M, WARP_N));
}

/** The same for this thread's warp. */
static __device__ __forceinline__ Coord warp_corner(void) {
  return corner_of_warp(threadIdx.x / WARP_THREADS);
}

/** How far to unroll a loop over a tile's K. If it were unrolled, Turing would run out of
 * registers. */
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
enum { K_UNROLL = 1 };
#else
enum { K_UNROLL = 8 };
#endif
