/** @file
 * Layer 12, the consumer: multiplies each stage as it fills, and hands it back.
 *
 * Needs what ring.h needs.
 */
#pragma once

#include "chapters/12_tma/ring.h"

/** Says that this warp has finished with a stage. It is defined beside the producer that hears. */
DEVICE_INLINE void release_stage(Ring *ring, uint32_t turn);

// [consumer]
/** One warp's progress through the ring, and along the K of its present tile. */
typedef struct {
  Ring *ring;
  int32_t warp;
  uint32_t turn;
  int32_t step;
} Consumer;

/** Multiplies every step before `end`. The last of them is still under way when this returns. */
DEVICE_INLINE void consume_until(Consumer *consumer, Sums *sums, int32_t end) {
  KEEP_ROLLED
  for (; consumer->step < end; ++consumer->step, ++consumer->turn) {
    const Stage *stage = await_stage(consumer->ring, consumer->turn);
    start_multiplying(sums, stage->a, stage->b, consumer->warp, consumer->step > 0);
    wgmma_wait_for_older();
    if (consumer->step > 0) {
      release_stage(consumer->ring, consumer->turn - 1);
    }
  }
}

/** Multiplies the rest of the tile's steps, and waits for the sums. With K = 0 they stay as is. */
DEVICE_INLINE void consume_rest(Consumer *consumer, Sums *sums, int32_t steps) {
  consume_until(consumer, sums, steps);
  finish_multiplying(sums);
  if (steps > 0) {
    release_stage(consumer->ring, consumer->turn - 1);
  }
  consumer->step = 0;
}
// [consumer]
