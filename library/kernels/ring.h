/** @file
 * Chapter 12's ring of stages, for Hopper's families. It has two producers: one for A, one for B.
 *
 * A step of a small tile takes the tensor cores about 250 cycles. To find a stage and its phase by
 * division, as chapter 12 does, would take half of that. So here they are stepped along.
 */
#pragma once

#include "common/isa/mbarrier.h"
#include "common/isa/tensor_map.h"

static_assert(TILE_K * A_BITS == 8 * BOX_ROW_BYTES && A_BITS == B_BITS, "a step must fill a box");

enum { PRODUCER_WARPS = 2 };

/** One step along K, swizzled. A row is 128 bytes, whatever K that holds. */
typedef struct {
  alignas(1024) int8_t a[TILE_M * BOX_ROW_BYTES];
  alignas(1024) int8_t b[TILE_N * BOX_ROW_BYTES];
} Stage;

typedef struct {
  Mbarrier full;  ///< A phase ends when both producers' bytes have landed.
  Mbarrier empty; ///< A phase ends when every reader has finished with them.
} StageBarriers;

/** A warp does this, a lane for each stage. `readers` warps will each release every stage. */
static __device__ __forceinline__ void init_ring(StageBarriers barriers[STAGES], int32_t readers) {
  static_assert(STAGES <= WARP_THREADS, "a lane for each stage");
  if (lane_index() < STAGES) {
    mbarrier_init(&barriers[lane_index()].full, PRODUCER_WARPS);
    mbarrier_init(&barriers[lane_index()].empty, readers);
    mbarrier_publish();
  }
}

// [position]
/** A producer's or a consumer's place in the ring. Begin with stage 0, and zeros. */
typedef struct {
  Stage *stage;
  StageBarriers *barriers;
  int32_t number;
  uint32_t lap;
} RingPosition;

static __device__ __forceinline__ void step_along(RingPosition *at) {
  const bool wraps = at->number == STAGES - 1;
  const int32_t move = wraps ? 1 - STAGES : 1;
  *at = (RingPosition){at->stage + move, at->barriers + move, at->number + move, at->lap + wraps};
}
// [position]

/** For a producer: waits until the stage is free, and has it expect so many bytes. */
static __device__ __forceinline__ void acquire_stage(const RingPosition *at, int32_t bytes) {
  mbarrier_wait(&at->barriers->empty, at->lap - 1); // on the first lap, that counts as ended
  mbarrier_arrive_expecting(&at->barriers->full, bytes);
}

/** Chapter 13's producer_tail(): waits until so many stages have been released for the last time.
 * A block must not end while another can still signal it.
 */
static __device__ __forceinline__ void await_last_releases(RingPosition at, int32_t stages) {
#pragma unroll 1
  for (int32_t i = 0; i < stages; ++i, step_along(&at)) {
    mbarrier_wait(&at.barriers->empty, at.lap - 1);
  }
}
