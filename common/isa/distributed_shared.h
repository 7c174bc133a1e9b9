/** @file
 * Distributed shared memory: a block reads the shared memory of others in its cluster. From sm_90.
 */
#pragma once

#include "common/isa/memory_space.h"

// [distributed]
/** `__syncthreads()` for a whole cluster, but it orders shared memory alone. To order global memory
 * too would take a trip to L2, and before CUDA 12.8 there is no way to leave that out.
 */
ISA_INLINE void cluster_barrier(void) {
#if defined(__NVCC__) && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208
  asm volatile("fence.release.sync_restrict::shared::cta.cluster;"
               "barrier.cluster.arrive.relaxed; barrier.cluster.wait;"
               "fence.acquire.sync_restrict::shared::cluster.cluster;" ::
                   : "memory");
#elif defined(__NVCC__)
  asm volatile("barrier.cluster.arrive.release; barrier.cluster.wait.acquire;" ::: "memory");
#else
  WATCH_INSTRUCTION(OP_CLUSTER_SYNC);
  sim_barrier(SIM_ORDERING_CLUSTER_BARRIER, __FILE__, __LINE__);
#endif
}

/** The 16 bytes at the same place as `mine`, in block `rank`. That block must not have ended. */
ISA_INLINE uint4 load_from_block(const void *mine, int32_t rank) {
#ifdef __NVCC__
  uint4 loaded;
  asm volatile("{ .reg .b32 theirs;"
               "  mapa.shared::cluster.u32 theirs, %4, %5;"
               "  ld.shared::cluster.v4.u32 {%0, %1, %2, %3}, [theirs]; }"
               : "=r"(loaded.x), "=r"(loaded.y), "=r"(loaded.z), "=r"(loaded.w)
               : "r"(shared_address(mine)), "r"(rank)
               : "memory");
  return loaded;
#else
  WATCH_INSTRUCTION(OP_CLUSTER_LOAD);
  promise_access(SHARED, mine, 16);
  const uint4 *theirs = (const uint4 *)sim_in_block(mine, rank);
  WATCH(watch_operand(theirs, 16));
  return *theirs;
#endif
}
// [distributed]
