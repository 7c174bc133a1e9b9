/** @file
 * A layout for WMMA: the tile is cut into squares of 16 × 16 bytes, each stored in one piece.
 *
 * Define TILE_K first.
 */
#pragma once

#include "chapters/01_coords/coord.h"

// [layout]
#ifndef SQUARE_PADDING
#define SQUARE_PADDING 32 ///< Starts the next square in other banks, and keeps it aligned.
#endif

enum {
  SQUARE_BYTES = 16 * 16 + SQUARE_PADDING,
  ROW_BYTES = TILE_K / 16 * SQUARE_BYTES / 16, ///< What a tile takes up, for each of its rows.
};

/** Where byte `k` of a row lies in a tile. */
DEVICE_INLINE uint32_t tile_offset(uint32_t row, uint32_t k) {
  const uint32_t square = row / 16 * (TILE_K / 16) + k / 16;
  return square * SQUARE_BYTES + row % 16 * 16 + k % 16;
}
// [layout]
