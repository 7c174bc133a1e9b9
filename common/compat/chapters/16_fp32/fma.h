/** @file
 * Layer 16: the instruction that chapter 16 gives to thread_mma.h: one product of floats.
 */
#pragma once

#include "chapters/16_fp32/float_sums.h"
#include "common/isa/fma.h"

// [instruction]
/** The instruction's shape, K×M×N. K is in bytes, as it always has been: one float. */
enum { INSTRUCTION_K = 4, INSTRUCTION_M = 1, INSTRUCTION_N = 1 };
#define MULTIPLIER MULTIPLY_FMA ///< The ceiling to measure this kernel against.

/** What the instruction takes from A or from B. */
typedef float Operand;

/** The operand that begins at byte `k` of a fragment. */
DEVICE_INLINE Operand operand_at(ByteFragment fragment, int k) {
  return fragment.floats.at[k / 4];
}

/** a·b + c. */
DEVICE_INLINE int32_t instruction(Operand a, Operand b, int32_t c) {
  return __float_as_int(fused_multiply_add(a, b, __int_as_float(c)));
}
// [instruction]
