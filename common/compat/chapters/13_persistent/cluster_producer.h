/** @file
 * Layer 13, the cluster: blocks whose tiles lie one above another need the same B, so each loads a
 * part of it for them all.
 *
 * Include settings.h first. This takes the place of chapter 12's producer.h.
 */
#pragma once

#include "chapters/12_tma/consumer.h"
#include "common/isa/cluster.h"
#include "common/isa/tma.h"

// [cluster]
enum { B_PART = TILE_N / CLUSTER_BLOCKS /**< The columns of B that one block loads. */ };

/** This block's number within its cluster. */
DEVICE_INLINE int32_t cluster_rank(void) {
  return (int32_t)(blockIdx.x % CLUSTER_BLOCKS);
}

/** Starts this block's loads for the step at `k`. The rest of its B comes from the others. */
DEVICE_INLINE void fill_stage(Ring *ring, uint32_t turn, const MappedGemm *mapped, Coord origin,
                              int32_t k) {
  Stage *stage = claim_stage(ring, turn);
  Mbarrier *full = &ring->full[turn % STAGES];
  tma_load(stage->a, &mapped->a, origin.at[ROW], k, full);
  if (CLUSTER_BLOCKS == 1) {
    tma_load(stage->b, &mapped->b, origin.at[COL], k, full);
  } else {
    const int32_t part = cluster_rank() * B_PART;
    tma_multicast(&stage->b[part * TILE_K], &mapped->b, origin.at[COL] + part, k, full,
                  CLUSTER_BLOCKS);
  }
}

/** Every producer writes into this block's stage, so every producer must hear that it is free. */
DEVICE_INLINE void release_stage(Ring *ring, uint32_t turn) {
  if (lane_index() < CLUSTER_BLOCKS) {
    mbarrier_arrive_in(&ring->empty[turn % STAGES], lane_index());
  }
}
// [cluster]
