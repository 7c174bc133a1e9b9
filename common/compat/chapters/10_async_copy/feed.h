/** @file
 * Layer 10: tiles that travel straight from global to shared memory, in the background.
 *
 * Needs what flat_tiles.h needs.
 */
#pragma once

#include "chapters/08_wmma/flat_tiles.h"
#include "common/isa/cp_async.h"

// [copy]
/** Starts this thread's share of the tiles at `k`. */
DEVICE_INLINE void copy_tiles(Tiles *tiles, const Route *route, int32_t k) {
  UNROLL
  for (int trip = 0; trip < A_TRIPS; ++trip) {
    cp_async(&tiles->a[cargo_offset(trip)], route->a[trip] + k);
  }
  UNROLL
  for (int trip = 0; trip < B_TRIPS; ++trip) {
    cp_async(&tiles->b[cargo_offset(trip)], route->b[trip] + k);
  }
}
// [copy]

// [feed]
/** The tiles that a block has still to ask for. As in chapter 7, they come last first. */
typedef struct {
  Route route;
  int32_t k; ///< Of the last that it asked for.
} Feed;

/** Starts the next step's copies, as one group. When none is left, the group is empty. */
DEVICE_INLINE void feed_next(Feed *feed, Tiles *tiles) {
  feed->k -= TILE_K;
  if (feed->k >= 0) {
    copy_tiles(tiles, &feed->route, feed->k);
  }
  cp_async_commit();
}

/** Starts the first `count` steps. K must not be 0. */
DEVICE_INLINE Feed start_feed(Tiles ring[], int count, const Gemm *problem, Coord origin) {
  Feed feed = {plan_route(problem, origin), (problem->k - 1) / TILE_K * TILE_K};
  if (problem->k % TILE_K == 0) {
    copy_tiles(&ring[0], &feed.route, feed.k);
  } else { // a ragged end needs chapter 3's guards
    const Cargo ragged = fetch_tiles(&feed.route, feed.k, problem->k % TILE_K);
    deliver_tiles(&ring[0], &ragged);
  }
  cp_async_commit();
  UNROLL
  for (int stage = 1; stage < count; ++stage) {
    feed_next(&feed, &ring[stage]);
  }
  return feed;
}
// [feed]
