/** @file
 * Layer 3, in shared memory: tiles with padded rows, and the delivery of the cargo to them.
 *
 * Needs what cargo.h needs.
 */
#pragma once

#include "chapters/03_load_store/cargo.h"

// [tiles]
#ifndef ROW_PADDING
#define ROW_PADDING 16 ///< Unused bytes after each row, which start the next in other banks.
#endif

/** One step along K, in shared memory. */
typedef struct {
  alignas(16) int8_t a[A_TRIPS * TRIP_ROWS][TILE_K + ROW_PADDING];
  alignas(16) int8_t b[B_TRIPS * TRIP_ROWS][TILE_K + ROW_PADDING];
} Tiles;
// [tiles]

// [deliver]
/** Registers to shared memory. Other threads may read it only after a barrier. */
DEVICE_INLINE void deliver_tiles(Tiles *tiles, const Cargo *cargo) {
  UNROLL
  for (int trip = 0; trip < A_TRIPS; ++trip) {
    const Coord place = cargo_place(trip);
    store_fragment(SHARED, ACCESS_BYTES, &tiles->a[place.at[ROW]][place.at[COL]], cargo->a[trip]);
  }
  UNROLL
  for (int trip = 0; trip < B_TRIPS; ++trip) {
    const Coord place = cargo_place(trip);
    store_fragment(SHARED, ACCESS_BYTES, &tiles->b[place.at[ROW]][place.at[COL]], cargo->b[trip]);
  }
}
// [deliver]
