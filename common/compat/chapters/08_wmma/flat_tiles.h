/** @file
 * Tiles in any layout, where chapter 3's had to be padded rows.
 *
 * Include a layout first: ROW_BYTES and tile_offset(). It must repeat itself every 16 rows.
 */
#pragma once

#include "chapters/03_load_store/cargo.h"

// [tiles]
/** One step along K, in shared memory. */
typedef struct {
  alignas(128) int8_t a[TILE_M * ROW_BYTES];
  alignas(128) int8_t b[TILE_N * ROW_BYTES];
} Tiles;

/** Where this thread's fragment belongs in a tile, on a given trip. */
DEVICE_INLINE uint32_t cargo_offset(int trip) {
  const Coord first = cargo_place(0);
  return tile_offset((uint32_t)first.at[ROW], (uint32_t)first.at[COL]) +
         (uint32_t)(trip * TRIP_ROWS * ROW_BYTES);
}
// [tiles]
static_assert(TRIP_ROWS % 16 == 0 && TILE_M % TRIP_ROWS == 0 && TILE_N % TRIP_ROWS == 0,
              "a tile must be whole trips, and a trip whole repeats of the layout");

/** Registers to shared memory. Other threads may read it only after a barrier. */
DEVICE_INLINE void deliver_tiles(Tiles *tiles, const Cargo *cargo) {
  UNROLL
  for (int trip = 0; trip < A_TRIPS; ++trip) {
    store_fragment(SHARED, ACCESS_BYTES, &tiles->a[cargo_offset(trip)], cargo->a[trip]);
  }
  UNROLL
  for (int trip = 0; trip < B_TRIPS; ++trip) {
    store_fragment(SHARED, ACCESS_BYTES, &tiles->b[cargo_offset(trip)], cargo->b[trip]);
  }
}
