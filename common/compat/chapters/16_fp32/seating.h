/** @file
 * Tuning: two seating plans, under which turned tiles are stored and loaded in the fewest passes.
 *
 * Needs what thread_mma.h needs. Include it before tiles.h.
 */
#pragma once

#include "chapters/02_fragments/fragment.h"
#include "chapters/04_thread_mma/shapes.h"

#ifndef PAIRED_SEATS
#define PAIRED_SEATS true ///< Whether neighbouring lanes share their columns of B.
#endif

/** For the stores. Four threads share a row, and a warp takes every fourth row of 32.
 *
 * In a line, those eight rows make two runs of four words, 16 apart. The padding puts each thread
 * of a row four banks on from the one before, and so they fill the gaps.
 */
DEVICE_INLINE int32_t deal_rows(int32_t row) {
  const Coord digits = coord_from_index((uint32_t)row, coord3(0, 4, 8)); // 0: any number of warps
  return (int32_t)coord_dot(digits, coord3(32, 1, 4), 0);
}
static_assert(TILE_K == 4 * FRAGMENT_BYTES, "four threads must share a row");

#define SEAT_ROW deal_rows

// [seats]
/** lane_seat(), with lanes 0 to 3 in a square: 0 and 1 share columns, and 0 and 2 share rows. */
DEVICE_INLINE Coord paired_seat(void) {
  if (!PAIRED_SEATS) {
    return lane_seat();
  }
  const Coord digits =
      coord_from_index(threadIdx.x % WARP_THREADS, coord3(LANES_M / 2, LANES_N, 2));
  return coord2(digits.at[0] * 2 + digits.at[2], digits.at[1]);
}

/** sum_place(), from that seat. */
DEVICE_INLINE Coord paired_place(int row, int col) {
  return coord_add(coord_add(warp_corner(), paired_seat()), coord2(row * LANES_M, col * LANES_N));
}
// [seats]
