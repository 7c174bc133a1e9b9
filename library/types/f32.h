/** @file
 * A and B are f32. No tensor core multiplies all of its bits, so only the simt family takes it.
 */
#pragma once

#include "common/isa/fma.h"
#include "library/types/f32_accumulator.h"

// [type]
#define TYPE_FORM                                                                                  \
  { .type = IN_F32 }
enum { A_BITS = 32, B_BITS = 32 };
#define SIMT_MULTIPLIER MULTIPLY_FMA ///< The peak to measure it against.

/** What the instruction takes from A or from B. */
typedef float SimtOperand;

/** The operand in a word of A or B. */
static __device__ __forceinline__ SimtOperand simt_operand(uint32_t word) {
  return __uint_as_float(word);
}

/** a·b + c. */
static __device__ __forceinline__ Accumulator simt_fma(SimtOperand a, SimtOperand b,
                                                       Accumulator c) {
  return fused_multiply_add(a, b, c);
}
// [type]
