/** @file
 * Layer 12, the ring: stages that pass between a producer and its consumers, with no barrier for
 * the whole block.
 *
 * Define STAGES first. Both sides count the steps that they have taken, and that count, the `turn`,
 * tells them the stage and the phase of its barriers.
 */
#pragma once

#include "chapters/11_wgmma/warpgroup_mma.h"
#include "common/isa/mbarrier.h"

// [ring]
/** One step along K, swizzled. */
typedef struct {
  alignas(1024) int8_t a[TILE_M * TILE_K];
  alignas(1024) int8_t b[TILE_N * TILE_K];
} Stage;

typedef struct {
  Stage stages[STAGES];
  Mbarrier full[STAGES];  ///< A phase ends when the stage's bytes have landed.
  Mbarrier empty[STAGES]; ///< A phase ends when every reader has finished with them.
} Ring;

/** One thread does this. `readers` warps will each release every stage. */
DEVICE_INLINE void init_ring(Ring *ring, int32_t readers) {
  UNROLL
  for (int stage = 0; stage < STAGES; ++stage) {
    mbarrier_init(&ring->full[stage], 1);
    mbarrier_init(&ring->empty[stage], readers);
  }
  mbarrier_publish();
}

/** For the producer: waits until the stage is free, and announces the bytes that will fill it. */
DEVICE_INLINE Stage *claim_stage(Ring *ring, uint32_t turn) {
  // On the first lap this is phase −1, which counts as ended.
  mbarrier_wait(&ring->empty[turn % STAGES], turn / STAGES - 1);
  mbarrier_arrive_expecting(&ring->full[turn % STAGES], sizeof(Stage));
  return &ring->stages[turn % STAGES];
}

/** For a consumer: waits until the stage is full. */
DEVICE_INLINE const Stage *await_stage(Ring *ring, uint32_t turn) {
  mbarrier_wait(&ring->full[turn % STAGES], turn / STAGES);
  return &ring->stages[turn % STAGES];
}
// [ring]

/** How many steps cover K. */
DEVICE_INLINE int32_t step_count(const Gemm *problem) {
  return (problem->k + TILE_K - 1) / TILE_K;
}
