/** @file
 * Layer 14, split K: the members of a stack each add up a slice of K, and a second kernel adds
 * up the members.
 */
#pragma once

#include "common/stack.h"

enum { SLICE_UNIT = 128 /**< A slice is whole steps of every kernel that has tiles. */ };

/** The workspace for the partial sums of slices of `slice_k`. */
EXPORTED size_t bytes_of_slices(const Gemm *problem, int32_t slice_k);

/** Solves the problem in slices of `slice_k`, a multiple of SLICE_UNIT, with a kernel for stacks.
 */
EXPORTED bool launch_in_slices(const Kernel *kernel, const Gemm *problem, int32_t slice_k);
