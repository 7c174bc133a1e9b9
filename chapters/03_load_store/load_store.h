/** @file
 * Layer 3: moving a fragment between registers and memory, in accesses of 1, 2, 4, 8 or 16 bytes.
 *
 * The space and the width are constants wherever these are called, so only one branch of each
 * function reaches the machine code. An address must be a multiple of the width.
 */
#pragma once

#include "chapters/02_fragments/fragment.h"
#include "common/isa/memory_space.h"

// [piece]
/** One load: `width` bytes from `from + byte`, into the same place in a zeroed fragment. */
static __device__ __forceinline__ void load_piece(MemorySpace space, int width, const int8_t *from,
                                                  int byte, ByteFragment *fragment) {
  uint32_t *word = &fragment->word[byte / 4];
  promise_access(space, from + byte, width);
  if (width == 16) {
    const uint4 loaded = *(const uint4 *)(from + byte);
    word[0] = loaded.x, word[1] = loaded.y, word[2] = loaded.z, word[3] = loaded.w;
  } else if (width == 8) {
    const uint2 loaded = *(const uint2 *)(from + byte);
    word[0] = loaded.x, word[1] = loaded.y;
  } else if (width == 4) {
    word[0] = *(const uint32_t *)(from + byte);
  } else if (width == 2) {
    word[0] |= (uint32_t) * (const uint16_t *)(from + byte) << (byte % 4 * 8);
  } else if (space == SHARED) { // volatile, or nvcc would merge the bytes into one wide load
    put_byte(fragment, byte, ((const volatile int8_t *)from)[byte]);
  } else {
    put_byte(fragment, byte, from[byte]);
  }
}
// [piece]

/** One store: the `width` bytes of a fragment from `byte` on, to `to + byte`. */
static __device__ __forceinline__ void store_piece(MemorySpace space, int width, int8_t *to,
                                                   int byte, ByteFragment fragment) {
  const uint32_t *word = &fragment.word[byte / 4];
  promise_access(space, to + byte, width);
  if (width == 16) {
    *(uint4 *)(to + byte) = make_uint4(word[0], word[1], word[2], word[3]);
  } else if (width == 8) {
    *(uint2 *)(to + byte) = make_uint2(word[0], word[1]);
  } else if (width == 4) {
    *(uint32_t *)(to + byte) = word[0];
  } else if (width == 2) {
    *(uint16_t *)(to + byte) = (uint16_t)(word[0] >> (byte % 4 * 8));
  } else {
    to[byte] = (int8_t)byte_at(fragment, byte);
  }
}

// [load]
/** The fragment at `from`, of which only the first `valid` bytes are touched. The rest are zero. */
static __device__ __forceinline__ ByteFragment load_guarded(MemorySpace space, int width,
                                                            const int8_t *from, int32_t valid) {
  ByteFragment fragment = {{0}};
#pragma unroll
  for (int piece = 0; piece < FRAGMENT_BYTES; piece += width) {
    if (piece + width <= valid) {
      load_piece(space, width, from, piece, &fragment);
      continue;
    }
#pragma unroll
    for (int byte = piece; byte < piece + width - 1; ++byte) { // the edge cuts this piece
      if (byte < valid) {
        load_piece(space, 1, from, byte, &fragment);
      }
    }
  }
  return fragment;
}

/** The whole fragment at `from`. With `valid` a constant, the guards vanish. */
static __device__ __forceinline__ ByteFragment load_fragment(MemorySpace space, int width,
                                                             const int8_t *from) {
  return load_guarded(space, width, from, FRAGMENT_BYTES);
}
// [load]

/** Writes the first `valid` bytes of a fragment at `to`. */
static __device__ __forceinline__ void store_guarded(MemorySpace space, int width, int8_t *to,
                                                     ByteFragment fragment, int32_t valid) {
#pragma unroll
  for (int piece = 0; piece < FRAGMENT_BYTES; piece += width) {
    if (piece + width <= valid) {
      store_piece(space, width, to, piece, fragment);
      continue;
    }
#pragma unroll
    for (int byte = piece; byte < piece + width - 1; ++byte) {
      if (byte < valid) {
        store_piece(space, 1, to, byte, fragment);
      }
    }
  }
}

/** Writes a whole fragment at `to`. */
static __device__ __forceinline__ void store_fragment(MemorySpace space, int width, int8_t *to,
                                                      ByteFragment fragment) {
  store_guarded(space, width, to, fragment, FRAGMENT_BYTES);
}
