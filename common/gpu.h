/** @file
 * What a planner needs to know of the GPU.
 */
#pragma once

#include "common/kernel.h"

/** The GPU, or the one that limit_instructions() has made it pass for. */
typedef struct {
  Architecture has; ///< The newest instructions that it has.
  int32_t sm_count;
  int32_t number; ///< Among this machine's GPUs.
} Gpu;

/** Describes this thread's current GPU. False if there is none that can run this build. */
EXPORTED bool find_gpu(Gpu *gpu);

/** Has find_gpu() claim no newer instructions than these: for trying an older GPU's plans. */
EXPORTED void limit_instructions(Architecture newest);
