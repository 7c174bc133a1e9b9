/** @file
 * Layer 10's main loop: one stage of a ring is multiplied while all the others fill.
 *
 * Define STAGES and what register_mma.h needs.
 */
#pragma once

#include "chapters/09_mma_sync/register_mma.h"

#include "chapters/10_async_copy/feed.h"

// [ring]
DEVICE_INLINE int32_t stage_after(int32_t stage) {
  return stage + 1 < STAGES ? stage + 1 : 0;
}

/** Once this returns, the oldest step in flight can be read, and the stage before it refilled. */
DEVICE_INLINE void await_oldest_stage(void) {
  cp_async_wait(STAGES - 2); // my share has landed,
  __syncthreads();           // and so has everyone's
}

/** Adds up all of K for the tile of D at `origin`. */
DEVICE_INLINE void multiply_staged(Sums *sums, Tiles ring[STAGES], const Gemm *problem,
                                   Coord origin) {
  if (problem->k == 0) {
    return;
  }
  Feed feed = start_feed(ring, STAGES - 1, problem, origin);
  int32_t stage = 0;
  int32_t spare = STAGES - 1; // the stage before it

  KEEP_ROLLED
  for (int32_t done = 0; done < problem->k; done += TILE_K) {
    await_oldest_stage();
    feed_next(&feed, &ring[spare]);
    UNROLL
    for (int k = 0; k < TILE_K; k += MULTIPLY_K) {
      outer_product(sums, &ring[stage], k);
    }
    spare = stage;
    stage = stage_after(stage);
  }
}
// [ring]
static_assert(STAGES >= 2, "one stage fills while another is multiplied");
