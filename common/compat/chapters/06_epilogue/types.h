/** @file
 * Layer 6, the types: what a sum is, and what the narrow output is. They are s32 and s8, unless
 * chapter 16 or 17 has defined others first.
 */
#pragma once

#include "chapters/06_epilogue/linear_scaling.h"
#include "common/isa/convert.h"

#ifndef SUM_TYPE
#define SUM_TYPE OUT_S32 ///< The output that holds a sum as it is.

/** Four sums, as floats. */
DEVICE_INLINE FloatFragment sums_as_floats(IntFragment sums) {
  return to_floats(sums);
}
#endif

#ifndef NARROW_TYPE
#define NARROW_TYPE OUT_S8 ///< The output that is rounded to fewer than four bytes,
#define NARROW_BYTES 1     ///< and to how many.

/** A fragment's first four bytes, as floats. */
DEVICE_INLINE FloatFragment from_bytes(ByteFragment c) {
  return to_floats((IntFragment){{byte_at(c, 0), byte_at(c, 1), byte_at(c, 2), byte_at(c, 3)}});
}

/** Four floats, rounded into a fragment's first four bytes. */
DEVICE_INLINE ByteFragment to_bytes(FloatFragment values) {
  ByteFragment bytes = {{0}};
  UNROLL
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    put_byte(&bytes, i, round_to_s8(values.at[i]));
  }
  return bytes;
}
#endif
