/** @file
 * A layout for WMMA: the tile is cut into squares of 16 × 16 bytes, each stored in one piece.
 *
 * Define TILE_K and SQUARE_PADDING first.
 */
#pragma once

#include "chapters/01_coords/coord.h"

// [layout]
enum {
  SQUARE_BYTES = 16 * 16 + SQUARE_PADDING,     ///< The padding starts the next in other banks.
  ROW_BYTES = TILE_K / 16 * SQUARE_BYTES / 16, ///< What a tile takes up, for each of its rows.
};

/** Where byte `k` of a row lies in a tile. */
static __device__ __forceinline__ uint32_t tile_offset(uint32_t row, uint32_t k) {
  const uint32_t square = row / 16 * (TILE_K / 16) + k / 16;
  return square * SQUARE_BYTES + row % 16 * 16 + k % 16;
}
// [layout]
