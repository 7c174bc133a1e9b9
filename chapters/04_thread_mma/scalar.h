/** @file
 * The instruction that chapter 4 gives to outer_product.h: one product at a time.
 */
#pragma once

#include "chapters/02_fragments/fragment.h"
#include "common/gemm.h"

// [instruction]
/** The instruction's shape, K×M×N: 1×1×1. */
enum { INSTRUCTION_K = 1, INSTRUCTION_M = 1, INSTRUCTION_N = 1 };
#define MULTIPLIER MULTIPLY_MAD ///< The peak to measure this kernel against.

/** What the instruction takes from A or from B: one byte, widened to fill a register. */
typedef int32_t Operand;

/** The operand that begins at byte `k` of a fragment. */
static __device__ __forceinline__ Operand operand_at(ByteFragment fragment, int k) {
  return byte_at(fragment, k);
}

/** a·b + c. */
static __device__ __forceinline__ int32_t instruction(Operand a, Operand b, int32_t c) {
  return mad(a, b, c);
}
// [instruction]
