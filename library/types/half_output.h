/** @file
 * The narrow output of a float of 16 bits is that float. Define HALF_TYPE first.
 */
#pragma once

#include "chapters/02_fragments/fragment.h"
#include "common/isa/halves.h"

// [narrow]
#define NARROW_OUT (HALF_TYPE == HALF_F16 ? OUT_F16 : OUT_BF16) ///< The output that is rounded,
enum { NARROW_BYTES = 2 /**< and its size. */ };

/** A fragment's first four halves, as floats. */
static __device__ __forceinline__ FloatFragment widen(ByteFragment c) {
  return (FloatFragment){{half_at(HALF_TYPE, c.word[0], 0), half_at(HALF_TYPE, c.word[0], 1),
                          half_at(HALF_TYPE, c.word[1], 0), half_at(HALF_TYPE, c.word[1], 1)}};
}

/** Two floats, rounded into one word. */
static __device__ __forceinline__ uint32_t narrow_pair(float low, float high) {
  return round_to_halves(HALF_TYPE, low, high);
}
// [narrow]
