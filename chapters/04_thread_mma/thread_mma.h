/** @file
 * Layer 4: d = a·b + c as one thread's outer product.
 *
 * Include an instruction (scalar.h or dp4a.h) first, and define TILE_K and what shapes.h needs.
 */
#pragma once

#include "chapters/04_thread_mma/shapes.h"

#include "chapters/03_load_store/tiles.h"

static_assert(INSTRUCTION_M * INSTRUCTION_N == 1, "a thread's instruction makes one sum");

/// [outer_product]
/** One thread's piece of D. */
typedef struct {
  int32_t at[THREAD_M][THREAD_N];
} Sums;

/** d = a·b + d: every row's fragment meets every column's, one instruction's depth at a time. */
DEVICE_INLINE void outer_product(Sums *d, const ByteFragment a[THREAD_M],
                                 const ByteFragment b[THREAD_N]) {
  UNROLL
  for (int row = 0; row < THREAD_M; ++row) {
    UNROLL
    for (int k = 0; k < FRAGMENT_BYTES; k += INSTRUCTION_K) {
      UNROLL
      for (int col = 0; col < THREAD_N; ++col) {
        d->at[row][col] = instruction(operand_at(a[row], k), operand_at(b[col], k), d->at[row][col]);
      }
    }
  }
}
/// [outer_product]

/// [multiply]
/** Adds the products of one fragment's depth of the tiles, from byte `k` on. */
DEVICE_INLINE void multiply_fragments(Sums *sums, const Tiles *tiles, int k) {
  ByteFragment a[THREAD_M];
  ByteFragment b[THREAD_N];
  UNROLL
  for (int col = 0; col < THREAD_N; ++col) {
    b[col] = load_fragment(SHARED, ACCESS_BYTES, &tiles->b[sum_place(0, col).at[COL]][k]);
  }
  UNROLL
  for (int row = 0; row < THREAD_M; ++row) {
    a[row] = load_fragment(SHARED, ACCESS_BYTES, &tiles->a[sum_place(row, 0).at[ROW]][k]);
  }
  outer_product(sums, a, b);
}

/** Adds the products of a whole pair of tiles. */
DEVICE_INLINE void multiply_tiles(Sums *sums, const Tiles *tiles) {
  KEEP_ROLLED
  for (int k = 0; k < TILE_K; k += FRAGMENT_BYTES) {
    multiply_fragments(sums, tiles, k);
  }
}
/// [multiply]

/** Writes this thread's sums, as they are, into the tile of D at `origin`. */
DEVICE_INLINE void store_sums(const Gemm *problem, Coord origin, const Sums *sums) {
  UNROLL
  for (int row = 0; row < THREAD_M; ++row) {
    UNROLL
    for (int col = 0; col < THREAD_N; ++col) {
      store_sum(problem, coord_add(origin, sum_place(row, col)), sums->at[row][col]);
    }
  }
}
