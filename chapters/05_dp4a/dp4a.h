/** @file
 * Layer 5: the instruction that chapter 5 gives to outer_product.h: four products at a time.
 */
#pragma once

#include "chapters/02_fragments/fragment.h"
#include "common/gemm.h"
#include "common/isa/packed_dot.h"

// [instruction]
/** The instruction's shape, K×M×N: 4×1×1. */
enum { INSTRUCTION_K = 4, INSTRUCTION_M = 1, INSTRUCTION_N = 1 };
#define MULTIPLIER MULTIPLY_DP4A ///< The peak to measure this kernel against.

/** What the instruction takes from A or from B: four bytes, packed as they lay in memory. */
typedef uint32_t Operand;

/** The operand that begins at byte `k` of a fragment. */
static __device__ __forceinline__ Operand operand_at(ByteFragment fragment, int k) {
  return fragment.word[k / 4];
}

/** a·b + c. */
static __device__ __forceinline__ int32_t instruction(Operand a, Operand b, int32_t c) {
  return dp4a(a, b, c);
}
// [instruction]
