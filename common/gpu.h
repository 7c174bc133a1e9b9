/** @file
 * What a planner needs to know of the GPU.
 */
#pragma once

#include "common/kernel.h"

/** The GPU, or the one that limit_instructions() has made it pass for. */
typedef struct {
  Architecture has; ///< The newest instructions that it has.
  int32_t sm_count;
  int32_t shared_kib; ///< Of an SM, for all of its blocks. CUDA keeps 1 KiB for each.
} Gpu;

/** The most shared memory that an SM with these instructions has: a T4's, an A100's or an H100's.
 */
static inline int32_t most_shared_kib(Architecture has) {
  return has == SM_75 ? 64 : has == SM_80 ? 164 : 228;
}

/** Describes this thread's current GPU. False if there is none that can run this build. */
EXPORTED bool find_gpu(Gpu *gpu);

/** Has find_gpu() claim no newer instructions than these: for trying an older GPU's plans. */
EXPORTED void limit_instructions(Architecture newest);
