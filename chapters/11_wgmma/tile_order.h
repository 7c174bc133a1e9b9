/** @file
 * Tuning: neighbouring blocks take tiles one below another, so that they load the same B.
 */
#pragma once

#include "chapters/01_coords/grid.h"

// [order]
/** tile_origin(), counting down each column of tiles in turn. */
static __device__ __forceinline__ Coord tile_origin_down(const Gemm *problem, Coord tile) {
  const Coord grid = tile_grid(problem, tile);
  const Coord transposed = coord_from_index(blockIdx.x, coord2(grid.at[COL], grid.at[ROW]));
  return coord_mul(coord2(transposed.at[COL], transposed.at[ROW]), tile);
}
// [order]
