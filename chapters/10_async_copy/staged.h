/** @file
 * Layer 10's main loop: one stage of a ring is multiplied while all the others fill.
 *
 * Define STAGES and what register_mma.h needs.
 */
#pragma once

#include "chapters/09_mma_sync/register_mma.h"

#include "chapters/10_async_copy/feed.h"

// [ring]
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
    cp_async_wait(STAGES - 2); // my share of this stage has landed,
    __syncthreads();           // so has everyone's, and nobody still reads the spare
    outer_product(sums, &ring[stage], 0);
    feed_next(&feed, &ring[spare]); // once the tensor cores have something to do
    UNROLL
    for (int k = MULTIPLY_K; k < TILE_K; k += MULTIPLY_K) {
      outer_product(sums, &ring[stage], k);
    }
    spare = stage;
    stage = stage + 1 < STAGES ? stage + 1 : 0;
  }
}
// [ring]
static_assert(STAGES >= 2, "one stage fills while another is multiplied");
