/** @file
 * Sums of floats, of any width, are kept in f32. See s32_accumulator.h.
 */
#pragma once

#include "chapters/06_epilogue/linear_scaling.h"

// [accumulator]
typedef float Accumulator;
#define NATIVE_OUT OUT_F32 ///< The output that holds an accumulator as it is.

static __device__ __forceinline__ FloatFragment accumulator_values(ByteFragment accumulators) {
  return accumulators.floats; // they need no converting
}
// [accumulator]

static __device__ __forceinline__ void store_pair(Accumulator *to, Accumulator first,
                                                  Accumulator second) {
  *(float2 *)to = make_float2(first, second);
}

static __device__ __forceinline__ ByteFragment fragment_of_accumulators(Accumulator a,
                                                                        Accumulator b,
                                                                        Accumulator c,
                                                                        Accumulator d) {
  return (ByteFragment){.floats = {{a, b, c, d}}};
}

static __device__ __forceinline__ ByteFragment add_accumulators(ByteFragment a, ByteFragment b) {
  return (ByteFragment){.floats = floats_add(a.floats, b.floats)};
}
