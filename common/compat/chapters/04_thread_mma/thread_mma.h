/** @file
 * Layer 4: d = a·b + c as one thread's outer product.
 *
 * Include an instruction (scalar.h or dp4a.h) first, and define TILE_K and what shapes.h needs.
 */
#pragma once

#include "chapters/04_thread_mma/shapes.h"

#include "chapters/03_load_store/tiles.h"

static_assert(INSTRUCTION_M * INSTRUCTION_N == 1, "a thread's instruction makes one sum");

// [outer_product]
/** One thread's piece of D. */
typedef struct {
  int32_t at[THREAD_M][THREAD_N];
} Sums;

/** d = a·b + d for one row of sums: A's fragment meets each of B's, an instruction at a time. */
DEVICE_INLINE void multiply_row(int32_t d[THREAD_N], ByteFragment a,
                                const ByteFragment b[THREAD_N]) {
  UNROLL
  for (int k = 0; k < FRAGMENT_BYTES; k += INSTRUCTION_K) {
    UNROLL
    for (int col = 0; col < THREAD_N; ++col) {
      d[col] = instruction(operand_at(a, k), operand_at(b[col], k), d[col]);
    }
  }
}

/** The outer product of the fragments at `k`. B's stay in registers while A's pass by. */
DEVICE_INLINE void outer_product(Sums *sums, const Tiles *tiles, int k) {
  ByteFragment b[THREAD_N];
  UNROLL
  for (int col = 0; col < THREAD_N; ++col) {
    b[col] = load_fragment(SHARED, ACCESS_BYTES, &tiles->b[sum_place(0, col).at[COL]][k]);
  }
  UNROLL
  for (int row = 0; row < THREAD_M; ++row) {
    const int8_t *a = &tiles->a[sum_place(row, 0).at[ROW]][k];
    multiply_row(sums->at[row], load_fragment(SHARED, ACCESS_BYTES, a), b);
  }
}
// [outer_product]

// [multiply]
/** Adds the products of a whole pair of tiles. */
DEVICE_INLINE void multiply_tiles(Sums *sums, const Tiles *tiles) {
  KEEP_ROLLED
  for (int k = 0; k < TILE_K; k += FRAGMENT_BYTES) {
    outer_product(sums, tiles, k);
  }
}
// [multiply]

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
