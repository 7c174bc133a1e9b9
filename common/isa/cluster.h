/** @file
 * Clusters: neighbouring blocks that run at the same time, and can reach into each other's shared
 * memory. From sm_90 on.
 */
#pragma once

#include "common/cuda_c.h"

/** `barrier.cluster`: waits for every thread of the cluster. This is the cheap, `.relaxed` form,
 * which orders no access: only what mbarrier_publish() has published is sure to be seen after it.
 */
ISA_INLINE void cluster_sync(void) {
#ifdef __NVCC__
  asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;" ::: "memory");
#else
  WATCH_INSTRUCTION(OP_CLUSTER_SYNC);
  sim_barrier(SIM_CLUSTER_BARRIER, __FILE__, __LINE__);
#endif
}
