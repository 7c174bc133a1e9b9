/** @file
 * Layer 16, for the epilogue: each sum is the bits of a float. Include it before the epilogue.
 */
#pragma once

#include "chapters/02_fragments/fragment.h"
#include "common/gemm.h"

// [sums]
#define SUM_TYPE OUT_F32 ///< The output that holds a sum as it is.

/** Four sums, as floats. They already are. */
DEVICE_INLINE FloatFragment sums_as_floats(IntFragment sums) {
  return ((ByteFragment){.ints = sums}).floats;
}
// [sums]
