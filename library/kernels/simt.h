/** @file
 * The family that uses no tensor cores. SIMT, single instruction and multiple threads, is NVIDIA's
 * name for the ordinary way.
 */
#pragma once

// [shape]
enum { THREAD_M = 8, THREAD_N = 8 }; // accumulators per thread
enum { PAIRED_LANES = true };
// [shape]

#include "library/kernels/transposed_tiles.h"

#include "library/kernels/simt_kernel.h"
