/** @file
 * Sums of bytes: exact in s32, or scaled as floats and perhaps rounded back to s8.
 */
#pragma once

#include "chapters/06_epilogue/linear_scaling.h"
#include "common/isa/convert.h"

// [accumulator]
/** It wraps modulo 2³². */
typedef int32_t Accumulator;
#define NATIVE_OUT OUT_S32 ///< The output that holds an accumulator as it is.

/** Writes two neighbours in one access. */
static __device__ __forceinline__ void store_pair(Accumulator *to, Accumulator first,
                                                  Accumulator second) {
  *(int2 *)to = make_int2(first, second);
}

/** An accumulator's value, to be scaled. */
static __device__ __forceinline__ float accumulator_value(Accumulator sum) {
  return (float)sum;
}

/** The same for four that have been stored. */
static __device__ __forceinline__ FloatFragment accumulator_values(ByteFragment accumulators) {
  return to_floats(accumulators.ints);
}

/** Adds two sets of four. */
static __device__ __forceinline__ ByteFragment add_accumulators(ByteFragment a, ByteFragment b) {
  return (ByteFragment){.ints = ints_add(a.ints, b.ints)};
}

/** alpha·sum, as an element of NATIVE_OUT. */
static __device__ __forceinline__ uint32_t scaled_bits(const LinearScaling *scaling,
                                                       Accumulator sum) {
  return (uint32_t)scaling->int_alpha * (uint32_t)sum;
}
// [accumulator]

#define NARROW_OUT OUT_S8 ///< The output that is rounded to fewer than four bytes,
enum { NARROW_BYTES = 1 /**< and to how many. */ };

/** A fragment's first four narrow elements, as floats. */
static __device__ __forceinline__ FloatFragment widen(ByteFragment c) {
  return to_floats((IntFragment){{byte_at(c, 0), byte_at(c, 1), byte_at(c, 2), byte_at(c, 3)}});
}

/** Two floats as narrow elements, in the low bytes of a word. */
static __device__ __forceinline__ uint32_t narrow_pair(float low, float high) {
  return round_pair_to_s8(low, high);
}
