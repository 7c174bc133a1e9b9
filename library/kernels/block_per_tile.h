/** @file
 * How a family begins and is launched, if it has a block for each tile and no clusters.
 */
#pragma once

#include "common/launch.h"
#include "library/kernels/schedule.h"

// [begin]
/** Finds this block's tile while the kernel before is still ending, and then waits for that.
 *
 * The next kernel is not let in early. Its blocks would take whichever SMs had room, two to some
 * and none to others.
 */
static __device__ __forceinline__ Tile begin_tile(const Batch *batch, ClusterShape cluster) {
  const Tile tile = tile_of_block(batch, cluster);
  grid_dependency_wait();
  return tile;
}
// [begin]

DEFINE_LAUNCHER(launch_on_batch, Batch)

static inline bool launch_blocks(void (*kernel)(Batch), int32_t threads, size_t shared_bytes,
                                 const Batch *batch) {
  const LaunchConfig config = {most_work(batch, ONE_BLOCK), threads, shared_bytes, 1};
  return launch_on_batch(kernel, config, batch);
}
