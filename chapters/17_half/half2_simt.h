/** @file
 * A type for the simt family: two products at a time, summed in halves.
 *
 * Define HALF_TYPE and KERNEL_NAME first.
 */
#pragma once

#include "library/types/half_output.h"

#define TYPE_FORM                                                                                  \
  { .type = HALF_TYPE == HALF_F16 ? IN_F16 : IN_BF16 }
enum { A_BITS = 16, B_BITS = 16 };
#define SIMT_MULTIPLIER MULTIPLY_HALF2 ///< The peak to measure it against.

// [type]
/** Two sums of 16 bits: one for even k, and one for odd. */
typedef uint32_t Accumulator;
#define NATIVE_OUT OUT_F32 ///< Once the two have met.

/** Two halves, packed as they lay in memory. */
typedef uint32_t SimtOperand;

static __device__ __forceinline__ SimtOperand simt_operand(uint32_t word) {
  return word;
}

static __device__ __forceinline__ Accumulator simt_fma(SimtOperand a, SimtOperand b,
                                                       Accumulator c) {
  return half2_fma(HALF_TYPE, a, b, c);
}

/** Four accumulators, as floats. */
static __device__ __forceinline__ FloatFragment accumulator_values(ByteFragment accumulators) {
  FloatFragment floats;
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    floats.at[i] =
        half_at(HALF_TYPE, accumulators.word[i], 0) + half_at(HALF_TYPE, accumulators.word[i], 1);
  }
  return floats;
}
// [type]

// Two blocks would leave a thread 128 registers, and it would spill.
enum { TILE_M = 128, TILE_N = 128, TILE_K = 32, STAGES = 2, BLOCKS_PER_SM = 1 };

#include "library/kernels/simt.h"
