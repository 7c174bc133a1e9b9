/** @file
 * Layer 7: double buffering. The next tiles travel while this pair is multiplied.
 *
 * Needs what thread_mma.h needs.
 */
#pragma once

#include "chapters/04_thread_mma/thread_mma.h"

/** Moves every stop of a route along K. */
DEVICE_INLINE void shift_route(Route *route, int32_t bytes) {
  UNROLL
  for (int trip = 0; trip < A_TRIPS; ++trip) {
    route->a[trip] += bytes;
  }
  UNROLL
  for (int trip = 0; trip < B_TRIPS; ++trip) {
    route->b[trip] += bytes;
  }
}

// [turn]
/** Multiplies one buffer while the other is filled. */
DEVICE_INLINE void take_turn(Sums *sums, const Tiles *full, Tiles *empty, Route *route) {
  shift_route(route, -TILE_K);
  const Cargo cargo = fetch_tiles(route, 0, TILE_K); // ask now ...
  UNROLL
  for (int k = 0; k < TILE_K; k += FRAGMENT_BYTES) {
    outer_product(sums, full, k);
  }
  deliver_tiles(empty, &cargo); // ... and use it only now
  __syncthreads();
}
// [turn]

// [pipeline]
/** Adds up all of K for the tile of D at `origin`. */
DEVICE_INLINE void multiply_pipelined(Sums *sums, Tiles buffers[2], const Gemm *problem,
                                      Coord origin) {
  if (problem->k == 0) {
    return;
  }
  // Products can be added in any order. Going backward puts the ragged end of K here, and
  // leaves the loop only whole tiles, which need no guard.
  int32_t turns = (problem->k - 1) / TILE_K;
  Route route = plan_route(problem, origin);
  shift_route(&route, turns * TILE_K);
  const Cargo ragged = fetch_tiles(&route, 0, problem->k - turns * TILE_K);
  deliver_tiles(&buffers[0], &ragged);
  __syncthreads();

  // Two turns at a time, so that each buffer's address is a constant.
  KEEP_ROLLED
  for (; turns >= 2; turns -= 2) {
    take_turn(sums, &buffers[0], &buffers[1], &route);
    take_turn(sums, &buffers[1], &buffers[0], &route);
  }
  if (turns == 1) {
    take_turn(sums, &buffers[0], &buffers[1], &route);
  }
  multiply_tiles(sums, &buffers[turns == 1]); // nothing is left to fetch
}
// [pipeline]
