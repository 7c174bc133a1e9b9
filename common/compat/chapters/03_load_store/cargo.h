/** @file
 * Layer 3, applied to a block: its threads share out the fetching of a tile of A and a tile of B.
 *
 * Define TILE_M, TILE_N, TILE_K and BLOCK_THREADS first. B lies in memory as N rows of K bytes,
 * just as A lies as M rows, so the same code serves both.
 */
#pragma once

#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"

// [settings]
#ifndef ACCESS_BYTES
#define ACCESS_BYTES 16 ///< The width of every load and store of a tile.
#endif
// [settings]
#ifndef SEAT_ROW
#define SEAT_ROW(row) (row) ///< The order in which threads take the rows. Chapter 7 changes it.
#endif

// [types]
enum {
  ROW_FRAGMENTS = TILE_K / FRAGMENT_BYTES,   ///< Neighbouring threads share out one row,
  TRIP_ROWS = BLOCK_THREADS / ROW_FRAGMENTS, ///< so the block moves this many rows in one trip.
  A_TRIPS = (TILE_M + TRIP_ROWS - 1) / TRIP_ROWS,
  B_TRIPS = (TILE_N + TRIP_ROWS - 1) / TRIP_ROWS,
};

/** One thread's share of the tiles, in registers, on its way from global to shared memory. */
typedef struct {
  ByteFragment a[A_TRIPS];
  ByteFragment b[B_TRIPS];
} Cargo;

/** Where in a tile this thread's fragment begins, on a given trip. */
DEVICE_INLINE Coord cargo_place(int trip) {
  const Coord seat = coord_from_index(threadIdx.x, coord2(TRIP_ROWS, ROW_FRAGMENTS));
  return coord2(trip * TRIP_ROWS + SEAT_ROW(seat.at[ROW]), seat.at[COL] * FRAGMENT_BYTES);
}
// [types]
static_assert(TILE_K % FRAGMENT_BYTES == 0 && BLOCK_THREADS % ROW_FRAGMENTS == 0,
              "a row must be whole fragments, and a trip whole rows");
static_assert(FRAGMENT_BYTES % ACCESS_BYTES == 0, "load_store.h has no access of this width");

// [route]
/** Where this thread picks up each fragment of its cargo, when k is 0. */
typedef struct {
  const int8_t *a[A_TRIPS];
  const int8_t *b[B_TRIPS];
} Route;

/** One stop of a route. A row past the matrix's last repeats the last. */
DEVICE_INLINE const int8_t *stop_at(const int8_t *matrix, int32_t rows, int32_t leading,
                                    int32_t first_row, int trip) {
  const Coord place = cargo_place(trip);
  const int32_t row = min(first_row + place.at[ROW], rows - 1);
  return matrix + offset_of(coord2(row, place.at[COL]), leading);
}

/** This thread's route, for the tile of D at `origin`. */
DEVICE_INLINE Route plan_route(const Gemm *problem, Coord origin) {
  Route route;
  UNROLL
  for (int trip = 0; trip < A_TRIPS; ++trip) {
    route.a[trip] = stop_at(problem->a, problem->m, problem->lda, origin.at[ROW], trip);
  }
  UNROLL
  for (int trip = 0; trip < B_TRIPS; ++trip) {
    route.b[trip] = stop_at(problem->b, problem->n, problem->ldb, origin.at[COL], trip);
  }
  return route;
}
// [route]

// [fetch]
/** Global memory to registers: the tiles that begin at `k`, with `remaining` bytes left of K. */
DEVICE_INLINE Cargo fetch_tiles(const Route *route, int32_t k, int32_t remaining) {
  const int32_t valid = remaining >= TILE_K ? FRAGMENT_BYTES : remaining - cargo_place(0).at[COL];
  Cargo cargo;
  UNROLL
  for (int trip = 0; trip < A_TRIPS; ++trip) {
    cargo.a[trip] = load_guarded(GLOBAL, ACCESS_BYTES, route->a[trip] + k, valid);
  }
  UNROLL
  for (int trip = 0; trip < B_TRIPS; ++trip) {
    cargo.b[trip] = load_guarded(GLOBAL, ACCESS_BYTES, route->b[trip] + k, valid);
  }
  return cargo;
}
// [fetch]
