/** @file
 * Split K: the entries of a batch each add up a slice of K, and a second kernel adds up the
 * entries. It is for accumulators of s32.
 */
#pragma once

#include "library/kernel_table.h"

enum { SLICE_UNIT = 128 /**< A slice is whole steps of every kernel that has tiles. */ };

/** The workspace for the partial sums of slices of `slice_k`. */
EXPORTED size_t bytes_of_slices(const Gemm *problem, int32_t slice_k);

/** Solves the problem in slices of `slice_k`, a multiple of SLICE_UNIT, by a kernel for batches. */
EXPORTED bool launch_in_slices(const KernelInstance *kernel, const Gemm *problem, int32_t slice_k);
