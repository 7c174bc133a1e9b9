/** @file
 * `fence.proxy.async`. The TMA and wgmma reach shared memory by a path of their own, which
 * an ordinary barrier does not order. From sm_90 on.
 */
#pragma once

#include "common/cuda_c.h"

/** Lets them see what this thread has written to shared memory. It goes before the barrier.
 *
 * The simulator has only one path to memory, so only its inspector can tell when this is missing.
 */
ISA_INLINE void proxy_fence(void) {
#ifdef __NVCC__
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
#else
  WATCH(watch_proxy_fence());
#endif
}
