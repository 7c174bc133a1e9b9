/** @file
 * Chapter 12's ring of stages, for Hopper's families. It has two producers: one for A, one for B.
 *
 * A step of a small tile takes the tensor cores about 250 cycles. To find a stage and its phase by
 * division, as chapter 12 does, would take half of that. So here they are stepped along.
 *
 * Define Stage first; and with BLOCK_SCALES, StageScales.
 */
#pragma once

#include "common/isa/mbarrier.h"
#include "common/isa/registers.h"

enum { PRODUCER_WARPS = 2 /**< Of which one thread works. */ };
#ifdef BLOCK_SCALES
enum { SCALE_WARPS = 1 /**< Of which every thread does. */ };
#else
enum { SCALE_WARPS = 0 };
#endif

typedef struct {
  Mbarrier full;  ///< A phase ends when both producers' bytes have landed.
  Mbarrier empty; ///< A phase ends when every reader has finished with them.
#ifdef BLOCK_SCALES
  StageScales scales; ///< In the Stage, they would take a whole multiple of 1024 bytes.
#endif
} StageBarriers;

/** Whether an SM's 228 KiB hold its blocks. CUDA keeps 1 KiB for each. */
#define FITS_AN_SM(SharedMemory)                                                                   \
  (BLOCKS_PER_SM * (sizeof(SharedMemory) + 1024) <= (size_t)228 * 1024)

/** A warp calls this. It takes so many arrivals to release a stage. One lane makes all the
 * barriers: if each made its own they would take turns, with a fence for each, and delay the first
 * load.
 */
static __device__ __forceinline__ void init_ring(StageBarriers barriers[STAGES], int32_t arrivals) {
  if (elect_one()) {
#pragma unroll
    for (int stage = 0; stage < STAGES; ++stage) {
      mbarrier_init(&barriers[stage].full, PRODUCER_WARPS + SCALE_WARPS * WARP_THREADS);
      mbarrier_init(&barriers[stage].empty, arrivals);
    }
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
