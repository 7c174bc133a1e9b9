/** @file
 * For packing: loading words from any address, and transposing a square of bytes.
 */
#pragma once

#include "chapters/02_fragments/fragment.h"

// [load]
/** The four bytes at `from`, out of the one or two aligned words that hold them. */
static __device__ __forceinline__ uint32_t load_unaligned_word(const int8_t *from) {
  const uint32_t skew = (uint32_t)((uintptr_t)from % 4);
  const uint32_t *aligned = (const uint32_t *)(from - skew);
  return pick_bytes(aligned[0], skew > 0 ? aligned[1] : 0, 0x3210 + 0x1111 * skew);
}

/** `count` words, `step` bytes apart, from `offset` on in a matrix that spans `size` bytes.
 *
 * Some of their bytes may be padding, or another row's. None is from outside the span.
 */
static __device__ __forceinline__ void load_unaligned_words(uint32_t *words, int count,
                                                            const int8_t *matrix, int64_t size,
                                                            int64_t offset, int64_t step) {
  if (offset >= 4 && offset + (count - 1) * step + 8 <= size) {
#pragma unroll
    for (int i = 0; i < count; ++i) {
      words[i] = load_unaligned_word(&matrix[offset + i * step]);
    }
    return;
  }
#pragma unroll
  for (int i = 0; i < count; ++i) { // at the two ends of the matrix, a byte at a time
    words[i] = 0;
#pragma unroll
    for (int byte = 0; byte < 4; ++byte) {
      const int64_t at = offset + i * step + byte;
      words[i] |= at < size ? (uint32_t)(uint8_t)matrix[at] << (8 * byte) : 0;
    }
  }
}
// [load]

// [transpose]
/** Transposes 4 × 4 bytes: byte j of word i becomes byte i of word j. */
static __device__ __forceinline__ void transpose_square(uint32_t word[4]) {
  const uint32_t top_left = pick_bytes(word[0], word[1], 0x5140);     // a0 b0 a1 b1
  const uint32_t top_right = pick_bytes(word[0], word[1], 0x7362);    // a2 b2 a3 b3
  const uint32_t bottom_left = pick_bytes(word[2], word[3], 0x5140);  // c0 d0 c1 d1
  const uint32_t bottom_right = pick_bytes(word[2], word[3], 0x7362); // c2 d2 c3 d3
  word[0] = pick_bytes(top_left, bottom_left, 0x5410);                // a0 b0 c0 d0
  word[1] = pick_bytes(top_left, bottom_left, 0x7632);                // a1 b1 c1 d1
  word[2] = pick_bytes(top_right, bottom_right, 0x5410);
  word[3] = pick_bytes(top_right, bottom_right, 0x7632);
}
// [transpose]
