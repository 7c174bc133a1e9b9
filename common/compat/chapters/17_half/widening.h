/** @file
 * An instruction for chapter 16's kernel: halves are widened, and then multiplied as floats.
 */
#pragma once

#include "chapters/16_fp32/float_sums.h"
#include "chapters/17_half/half_output.h"
#include "common/isa/fma.h"

/** The instruction's shape, K×M×N. Four bytes are two halves. */
enum { INSTRUCTION_K = 4, INSTRUCTION_M = 1, INSTRUCTION_N = 1 };
#define MULTIPLIER MULTIPLY_FMA ///< The ceiling to measure this kernel against.

/** What the instruction takes from A or from B: two halves, each widened to fill a register. */
typedef struct {
  float even, odd;
} Operand;

/** The operand that begins at byte `k` of a fragment. */
DEVICE_INLINE Operand operand_at(ByteFragment fragment, int k) {
  return (Operand){half_at(fragment.word[k / 4], 0), half_at(fragment.word[k / 4], 1)};
}

/** a·b + c. */
DEVICE_INLINE int32_t instruction(Operand a, Operand b, int32_t c) {
  const float first = fused_multiply_add(a.even, b.even, __int_as_float(c));
  return __float_as_int(fused_multiply_add(a.odd, b.odd, first));
}
