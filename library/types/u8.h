/** @file
 * A is unsigned bytes, and B is signed.
 */
#pragma once

// [type]
#if SWAPPED
#include "common/isa/wgmma_s8_u8.h"
#else
#include "common/isa/wgmma_u8.h"
#endif
#include "library/types/s32_accumulator.h"

#define TYPE_FORM                                                                                  \
  { .a_unsigned = true, .type = IN_S8 }
enum { A_BITS = 8, B_BITS = 8 };
#define MMA_MULTIPLIER MULTIPLY_MMA
#define WGMMA_MULTIPLIER MULTIPLY_WGMMA
#define WGMMA_SINCE_CUDA 1204

/** mma.sync, on 16 × 32 bytes of A and 32 × 8 of B. */
static __device__ __forceinline__ void mma(Accumulator d[4], const uint32_t a[4],
                                           const uint32_t b[2]) {
  mma_16x8x32_u8(d, a, b);
}
// [type]
