/** @file
 * The accumulators of a warp that multiplies on the tensor cores.
 *
 * Include a type first. Define TILE_M, TILE_N, WARP_M and WARP_N.
 */
#pragma once

#include "chapters/01_coords/coord.h"

enum {
  WARPS_M = TILE_M / WARP_M,
  WARPS_N = TILE_N / WARP_N,
  MMA_WARPS = WARPS_M * WARPS_N,
  MMA_M = 16,
  MMA_ROWS = WARP_M / MMA_M,
};
static_assert(TILE_M % WARP_M == 0 && TILE_N % WARP_N == 0, "the tile must be whole warp tiles");
static_assert(WARP_M % MMA_M == 0 && WARP_N % 32 == 0, "a warp must have whole subtiles");

/** One lane's share of its warp's tile. They lie as chapter 9 says. */
typedef struct {
  Accumulator at[MMA_ROWS][MMA_M * WARP_N / WARP_THREADS];
} Accumulators;

/** The top left of a warp's tile, within the block's. */
static __device__ __forceinline__ Coord corner_of_warp(uint32_t warp) {
  return coord_mul(coord_from_index(warp, coord2(WARPS_M, WARPS_N)), coord2(WARP_M, WARP_N));
}
