/** @file
 * See occupancy.h.
 */
#include "library/kernels/occupancy.h"

#include "common/launch.h"

/** It is never launched. Only its shared memory limits it, as it does the kernels that are. */
static __global__ void stand_in(void) {}

EXPORTED void count_resident_clusters(int32_t resident[2][MOST_CLUSTER_BLOCKS + 1]) {
  for (int32_t per_sm = 1; per_sm <= 2; ++per_sm) {
    for (int32_t blocks = 1; blocks <= MOST_CLUSTER_BLOCKS; ++blocks) {
      const LaunchConfig config = {blocks, WARP_THREADS, (size_t)(200 * 1024 / per_sm), blocks};
      resident[per_sm - 1][blocks] = active_clusters(stand_in, config);
    }
  }
}
