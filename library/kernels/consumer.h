/** @file
 * A consumer's place in the ring and in its tile, for either of Hopper's main loops.
 *
 * Define what stacked_warps.h needs.
 */
#pragma once

#include "library/kernels/stacked_warps.h"
#include "library/kernels/stage_loader.h"

/** One warp's progress through the ring, and along the K of its present tile. */
typedef struct {
  const Inputs *inputs;
  RingPosition at;
  Mbarrier *held; ///< The empty barrier of the stage before.
  int32_t warp;
  int32_t first_rank; ///< Of the blocks that have our slice of K.
  int32_t step;
  bool idle; ///< Its warpgroup has nothing inside D, and leaves the tensor cores to the other.
} Consumer;

/** A consumer at the start of the ring, and of its slice of K. */
static __device__ __forceinline__ Consumer new_consumer(const Inputs *inputs, RingPosition start,
                                                        int32_t warp, int32_t slice) {
  return (Consumer){
      inputs, start, &start.barriers->empty, warp, slice * layer_blocks(inputs->cluster), 0, false};
}

/** Whether this warp is idle in a tile. Every lane must call it. */
static __device__ __forceinline__ bool is_idle(const Inputs *inputs, Tile tile, int32_t warp) {
  const int32_t own = warp / WARPGROUP_WARPS * WGMMA_M;
  return warp_uniform(tile.row + (SWAPPED ? 0 : own) >= tile.row_end ||
                      tile.col + (SWAPPED ? own : 0) >= inputs->batch.problem.n);
}

// [release]
/** How many arrivals release a stage. Each warp of each block that shares its loads makes one, when
 * its wgmmas are done. But lanes read the scales for themselves, so then each of ours arrives too.
 */
static __device__ __forceinline__ int32_t release_count(ClusterShape cluster) {
  return (layer_blocks(cluster) + (SCALE_WARPS > 0 ? WARP_THREADS : 0)) * MMA_WARPS;
}
// [release]

/** Tells every producer that may write there that we are done with the stage before this. */
static __device__ __forceinline__ void release_held_stage(const Consumer *me) {
  if (lane_index() < layer_blocks(me->inputs->cluster)) {
    mbarrier_arrive_in(me->held, me->first_rank + lane_index());
  }
}

/** Releases a full stage without reading it, and moves on. */
static __device__ __forceinline__ void skip_stage(Consumer *me) {
  me->held = &me->at.barriers->empty;
  if (SCALE_WARPS > 0) {
    mbarrier_arrive(me->held);
  }
  release_held_stage(me);
  step_along(&me->at);
}

/** The fields of a KernelInstance that Hopper's families share. */
#define HOPPER_TRAITS                                                                              \
  .multiplier = WGMMA_MULTIPLIER, .shared_bytes = sizeof(SharedMemory), .stages = STAGES,          \
  .multicasts = true, .transposes_a = TRANSPOSES_A, .transposes_b = TRANSPOSES_B
