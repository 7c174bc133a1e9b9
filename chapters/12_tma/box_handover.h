/** @file
 * Layer 12, the store: how a warp hands a box of D to the TMA, and gets it back.
 */
#pragma once

#include "chapters/01_coords/coord.h"
#include "common/isa/cp_async_bulk.h"
#include "common/isa/proxy_fence.h"

// [handover]
/** Waits until a box may be written again: the one sent before last, if two alternate. */
static __device__ __forceinline__ void await_free_box(bool alternating) {
  if (lane_index() == 0) {
    tma_store_wait(alternating);
  }
  __syncwarp();
}

/** Sends a full box to D at `corner`. Whatever hangs over D's edge is dropped. */
static __device__ __forceinline__ void send_box(const TensorMap *d, Coord corner,
                                                const int8_t *box) {
  proxy_fence();
  __syncwarp();
  if (lane_index() == 0) {
    tma_store(d, corner.at[ROW], corner.at[COL], box);
  }
}

/** Shared memory ends with the block, so the last boxes must have been read before that. */
static __device__ __forceinline__ void finish_stores(void) {
  tma_store_wait(0);
}
// [handover]
