/** @file
 * Layer 12, the producer: one thread that keeps its block's ring full.
 *
 * Needs what ring.h needs.
 */
#pragma once

#include "chapters/12_tma/consumer.h"
#include "common/isa/tma.h"

// [producer]
/** Starts the loads of the step at `k`, for the tile of D at `origin`. */
DEVICE_INLINE void fill_stage(Ring *ring, uint32_t turn, const MappedGemm *mapped, Coord origin,
                              int32_t k) {
  Stage *stage = claim_stage(ring, turn);
  Mbarrier *full = &ring->full[turn % STAGES];
  tma_load(stage->a, &mapped->a, origin.at[ROW], k, full);
  tma_load(stage->b, &mapped->b, origin.at[COL], k, full);
}

DEVICE_INLINE void release_stage(Ring *ring, uint32_t turn) {
  if (lane_index() == 0) {
    mbarrier_arrive(&ring->empty[turn % STAGES]);
  }
}
// [producer]
