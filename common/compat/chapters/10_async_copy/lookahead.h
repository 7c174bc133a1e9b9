/** @file
 * Tuning: the ring again, with a pipeline inside it. Operands load while the last are multiplied.
 *
 * Needs what staged.h needs.
 */
#pragma once

#include "chapters/10_async_copy/staged.h"

// [lookahead]
/** What multiply_staged() does, always one set of operands ahead. */
DEVICE_INLINE void multiply_looking_ahead(Sums *sums, Tiles ring[STAGES], const Gemm *problem,
                                          Coord origin) {
  if (problem->k == 0) {
    return;
  }
  Feed feed = start_feed(ring, STAGES - 1, problem, origin);
  int32_t stage = 0;
  int32_t spare = STAGES - 1;
  await_oldest_stage();
  WarpOperands now = load_operands(&ring[stage], 0);

  KEEP_ROLLED
  for (int32_t done = 0; done < problem->k; done += TILE_K) {
    UNROLL
    for (int k = MULTIPLY_K; k < TILE_K; k += MULTIPLY_K) {
      const WarpOperands next = load_operands(&ring[stage], k);
      if (k == MULTIPLY_K) {
        feed_next(&feed, &ring[spare]);
      }
      multiply_operands(sums, &now);
      now = next;
    }
    // The stage's last operands are in registers, so we can leave it before multiplying them.
    spare = stage;
    stage = stage_after(stage);
    await_oldest_stage();
    if (done + TILE_K >= problem->k) {
      promise_unused(&ring[stage], sizeof *ring);
    }
    const WarpOperands next = load_operands(&ring[stage], 0);
    multiply_operands(sums, &now);
    now = next;
  }
}
// [lookahead]
static_assert(TILE_K >= 2 * MULTIPLY_K, "the feed needs a second set of operands in each stage");
