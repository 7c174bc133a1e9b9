/** @file
 * Layer 2: fragments, the fixed-size arrays that a thread holds in registers.
 *
 * A register has a name but no address, so every index must be known when the kernel is compiled.
 * That is why each loop here is unrolled.
 */
#pragma once

#include "common/isa/mad.h"
#include "common/isa/permute.h"

// [types]
enum { FRAGMENT_BYTES = 16, FRAGMENT_WORDS = FRAGMENT_BYTES / 4 };

/** Four integers. Their arithmetic wraps modulo 2³². */
typedef struct {
  int32_t at[FRAGMENT_WORDS];
} IntFragment;

/** Four floats. Each operation rounds once, and is never merged with the next. */
typedef struct {
  float at[FRAGMENT_WORDS];
} FloatFragment;

/** Sixteen bytes in four registers: most often, neighbours along K from A or B. */
typedef union {
  uint32_t word[FRAGMENT_WORDS];
  IntFragment ints;
  FloatFragment floats;
} ByteFragment;
// [types]

// [bytes]
/** Byte `i` of a fragment, widened to fill a register. */
static __device__ __forceinline__ int32_t byte_at(ByteFragment fragment, int i) {
  return signed_byte(fragment.word[i / 4], i % 4);
}

/** Sets byte `i` of a fragment, which must still be zero. */
static __device__ __forceinline__ void put_byte(ByteFragment *fragment, int i, int8_t value) {
  fragment->word[i / 4] |= (uint32_t)(uint8_t)value << (i % 4 * 8);
}
// [bytes]

// [dot]
/** sum + a·b: sixteen narrow products, added into one wide accumulator. */
static __device__ __forceinline__ int32_t bytes_dot(ByteFragment a, ByteFragment b, int32_t sum) {
#pragma unroll
  for (int i = 0; i < FRAGMENT_BYTES; ++i) {
    sum = mad(byte_at(a, i), byte_at(b, i), sum);
  }
  return sum;
}
// [dot]

// [mad]
/** d[i] = a[i]·b[i] + c[i]. */
static __device__ __forceinline__ IntFragment ints_mad(IntFragment a, IntFragment b,
                                                       IntFragment c) {
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    c.at[i] = mad(a.at[i], b.at[i], c.at[i]);
  }
  return c;
}

/** d[i] = value. */
static __device__ __forceinline__ IntFragment ints_fill(int32_t value) {
  return (IntFragment){{value, value, value, value}};
}

/** d[i] = a[i]·b[i]. */
static __device__ __forceinline__ IntFragment ints_mul(IntFragment a, IntFragment b) {
  return ints_mad(a, b, ints_fill(0));
}
// [mad]

/** d[i] = a[i] + b[i]. */
static __device__ __forceinline__ IntFragment ints_add(IntFragment a, IntFragment b) {
  return ints_mad(b, ints_fill(1), a);
}

/** d[i] = a[i] − b[i]. */
static __device__ __forceinline__ IntFragment ints_sub(IntFragment a, IntFragment b) {
  return ints_mad(b, ints_fill(-1), a);
}

/** d[i] = a[i]·b[i] + c[i], with a single rounding. */
static __device__ __forceinline__ FloatFragment floats_mad(FloatFragment a, FloatFragment b,
                                                           FloatFragment c) {
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    c.at[i] = fmaf(a.at[i], b.at[i], c.at[i]);
  }
  return c;
}

/** d[i] = value. */
static __device__ __forceinline__ FloatFragment floats_fill(float value) {
  return (FloatFragment){{value, value, value, value}};
}

/** d[i] = a[i]·b[i]. */
static __device__ __forceinline__ FloatFragment floats_mul(FloatFragment a, FloatFragment b) {
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    a.at[i] = __fmul_rn(a.at[i], b.at[i]); // nvcc would fuse a plain `*` with a later `+`
  }
  return a;
}

/** d[i] = a[i] + b[i]. */
static __device__ __forceinline__ FloatFragment floats_add(FloatFragment a, FloatFragment b) {
  return floats_mad(b, floats_fill(1.0F), a);
}

/** d[i] = a[i] − b[i]. */
static __device__ __forceinline__ FloatFragment floats_sub(FloatFragment a, FloatFragment b) {
  return floats_mad(b, floats_fill(-1.0F), a);
}
