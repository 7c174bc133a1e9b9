/** @file
 * An instruction for chapter 16's kernel: two products at a time, summed in halves.
 */
#pragma once

#include "chapters/17_half/half_output.h"

// [instruction]
/** The instruction's shape, K×M×N. Four bytes are two halves. */
enum { INSTRUCTION_K = 4, INSTRUCTION_M = 1, INSTRUCTION_N = 1 };
#define MULTIPLIER MULTIPLY_HALF2 ///< The ceiling to measure this kernel against.

/** What the instruction takes from A or from B: two halves, packed as they lay in memory. */
typedef uint32_t Operand;

/** The operand that begins at byte `k` of a fragment. */
DEVICE_INLINE Operand operand_at(ByteFragment fragment, int k) {
  return fragment.word[k / 4];
}

/** a·b + c, where c is two sums: one for even k, and one for odd. */
DEVICE_INLINE int32_t instruction(Operand a, Operand b, int32_t c) {
  return (int32_t)half2_fma(a, b, (uint32_t)c);
}

#define SUM_TYPE OUT_F32 ///< Once the two have met.

/** Four sums, as floats. */
DEVICE_INLINE FloatFragment sums_as_floats(IntFragment sums) {
  FloatFragment floats;
  UNROLL
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    floats.at[i] = half_at((uint32_t)sums.at[i], 0) + half_at((uint32_t)sums.at[i], 1);
  }
  return floats;
}
// [instruction]
