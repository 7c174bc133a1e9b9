/** @file
 * What a student's file must give. It is compiled once for each part, with PART_WARM_UP, PART_BUG
 * or PART_TASK defined, so the parts cannot break one another.
 */
#pragma once

#include "common/cuda_c.h"
#include "common/gemm.h"

/** Starts the part's kernel, as a chapter's `launch` does. False if it could not. */
EXPORTED bool launch_part(const Gemm *problem);
