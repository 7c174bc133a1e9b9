/** @file
 * Layer 17, for the epilogue: the narrow output is a float of 16 bits. Include it before the
 * epilogue.
 */
#pragma once

#include "chapters/02_fragments/fragment.h"
#include "common/gemm.h"
#include "common/isa/half2.h"

// [narrow]
#define NARROW_TYPE HALF_OUT_TYPE ///< The output that is rounded to fewer than four bytes,
#define NARROW_BYTES 2            ///< and to how many.

/** A fragment's first four halves, as floats. */
DEVICE_INLINE FloatFragment from_bytes(ByteFragment c) {
  return (FloatFragment){
      {half_at(c.word[0], 0), half_at(c.word[0], 1), half_at(c.word[1], 0), half_at(c.word[1], 1)}};
}

/** Four floats, rounded into a fragment's first four halves. */
DEVICE_INLINE ByteFragment to_bytes(FloatFragment values) {
  return (ByteFragment){
      {round_to_halves(values.at[0], values.at[1]), round_to_halves(values.at[2], values.at[3])}};
}
// [narrow]
