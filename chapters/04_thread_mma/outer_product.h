/** @file
 * Layer 4: d = a·b + c as one thread's outer product.
 *
 * Include an instruction, such as scalar.h, first. Define what thread_layout.h and padded_tiles.h
 * need.
 */
#pragma once

#include "chapters/04_thread_mma/thread_layout.h"

#include "chapters/03_load_store/padded_tiles.h"

static_assert(INSTRUCTION_M * INSTRUCTION_N == 1, "a thread's instruction makes one sum");

// [outer_product]
/** One thread's tile of D. */
typedef struct {
  int32_t at[THREAD_M][THREAD_N];
} Accumulators;

/** d = a·b + d for one row of it: A's fragment meets each of B's, an instruction at a time. */
static __device__ __forceinline__ void multiply_row(int32_t d[THREAD_N], ByteFragment a,
                                                    const ByteFragment b[THREAD_N]) {
#pragma unroll
  for (int k = 0; k < FRAGMENT_BYTES; k += INSTRUCTION_K) {
#pragma unroll
    for (int col = 0; col < THREAD_N; ++col) {
      d[col] = instruction(operand_at(a, k), operand_at(b[col], k), d[col]);
    }
  }
}

/** The outer product of the fragments at `k`. B's stay in registers while A's pass by. */
static __device__ __forceinline__ void outer_product(Accumulators *accumulators, const Tiles *tiles,
                                                     int k) {
  ByteFragment b[THREAD_N];
#pragma unroll
  for (int col = 0; col < THREAD_N; ++col) {
    b[col] = load_fragment(SHARED, ACCESS_BYTES, &tiles->b[accumulator_place(0, col).at[COL]][k]);
  }
#pragma unroll
  for (int row = 0; row < THREAD_M; ++row) {
    const int8_t *a = &tiles->a[accumulator_place(row, 0).at[ROW]][k];
    multiply_row(accumulators->at[row], load_fragment(SHARED, ACCESS_BYTES, a), b);
  }
}
// [outer_product]

// [multiply]
/** Adds the products of a whole pair of tiles. */
static __device__ __forceinline__ void multiply_tiles(Accumulators *accumulators,
                                                      const Tiles *tiles) {
#pragma unroll 1
  for (int k = 0; k < TILE_K; k += FRAGMENT_BYTES) {
    outer_product(accumulators, tiles, k);
  }
}
// [multiply]

/** Writes this thread's accumulators, as they are, into the tile of D at `origin`. */
static __device__ __forceinline__ void store_accumulators(const Gemm *problem, Coord origin,
                                                          const Accumulators *accumulators) {
#pragma unroll
  for (int row = 0; row < THREAD_M; ++row) {
#pragma unroll
    for (int col = 0; col < THREAD_N; ++col) {
      const Coord element = coord_add(origin, accumulator_place(row, col));
      store_sum(problem, element, accumulators->at[row][col]);
    }
  }
}
