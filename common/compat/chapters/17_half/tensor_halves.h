/** @file
 * Layer 17: all that the tensor cores' kernels must be told, to multiply halves. Include it first.
 */
#pragma once

// [told]
#include "chapters/16_fp32/float_sums.h"
#include "chapters/17_half/half_output.h"
#include "common/isa/half_mma.h" // which also gives wgmma() its types

#include "chapters/06_epilogue/linear_scaling.h"

#define MMA mma_16x8x16           ///< For chapters 9 and 10.
#define PACK_PAIR pack_float_pair ///< For the boxes of chapter 13.

/** Writes alpha·sum for two neighbours, as f32 or as halves. */
DEVICE_INLINE void pack_float_pair(int8_t *to, int size, const LinearScaling *scaling,
                                   const int32_t sums[2]) {
  const float low = scaling->float_alpha * __int_as_float(sums[0]);
  const float high = scaling->float_alpha * __int_as_float(sums[1]);
  if (size == 4) {
    *(uint2 *)to = make_uint2((uint32_t)__float_as_int(low), (uint32_t)__float_as_int(high));
  } else {
    *(uint32_t *)to = round_to_halves(low, high);
  }
}
// [told]
