/** @file
 * Layer 9: a warp's outer product with every register in view, by ldmatrix and mma.sync.
 *
 * Define TILE_K and what warp_shapes.h needs.
 */
#pragma once

#include "chapters/09_mma_sync/sum_layout.h"
#include "chapters/09_mma_sync/swizzle.h"

#include "chapters/08_wmma/flat_tiles.h"
#include "common/isa/ldmatrix.h"
#include "common/isa/mma_sync.h"

#ifndef USE_LDMATRIX
#define USE_LDMATRIX true ///< A variant loads the operands without it,
#endif
#ifndef MMA
#define MMA mma_16x8x32 ///< and another multiplies with Turing's.
#endif
#define MULTIPLY_K 32 ///< How far along K one outer_product() goes.

// [operands]
/** The order of four 8 × 16 matrices in 16 rows of 32 bytes. */
typedef enum { DOWN_FIRST /**< as mma.sync wants A */, ALONG_FIRST /**< and B */ } MatrixOrder;

/** Where row `row` of matrix `matrix` lies, among the 16 rows that begin a tile. */
DEVICE_INLINE uint32_t matrix_row(MatrixOrder order, uint32_t matrix, uint32_t row, int k) {
  const uint32_t down = order == DOWN_FIRST ? matrix % 2 : matrix / 2;
  const uint32_t along = order == DOWN_FIRST ? matrix / 2 : matrix % 2;
  // XORs can be done in any order. With k last, one register serves every k.
  return down * 8 * ROW_BYTES + (tile_offset(row, along * 16) ^ (uint32_t)k);
}

/** This lane's four words of the 16 rows at `rows`, from `k` on. */
DEVICE_INLINE void load_operand(uint32_t word[4], const int8_t *rows, MatrixOrder order, int k) {
  const uint32_t lane = threadIdx.x % WARP_THREADS;
  if (USE_LDMATRIX) {
    ldmatrix_x4(word, &rows[matrix_row(order, lane / 8, lane % 8, k)]);
  } else {
    UNROLL
    for (uint32_t matrix = 0; matrix < 4; ++matrix) { // the same, the long way
      word[matrix] = ((const uint32_t *)&rows[matrix_row(order, matrix, lane / 4, k)])[lane % 4];
    }
  }
}
// [operands]

// [outer_product]
/** One lane's share of 32 bytes along K, for all of its warp's rows and columns. */
typedef struct {
  uint32_t a[STRIPS][4];
  uint32_t b[WARP_N / 4]; ///< Two words for each 8 columns.
} WarpOperands;

/** Shared memory to registers. */
DEVICE_INLINE WarpOperands load_operands(const Tiles *tiles, int k) {
  const int8_t *a = &tiles->a[warp_corner().at[ROW] * ROW_BYTES];
  const int8_t *b = &tiles->b[warp_corner().at[COL] * ROW_BYTES];
  WarpOperands operands;
  UNROLL
  for (int col = 0; col < WARP_N; col += 16) {
    load_operand(&operands.b[col / 4], &b[col * ROW_BYTES], ALONG_FIRST, k);
  }
  UNROLL
  for (int strip = 0; strip < STRIPS; ++strip) {
    load_operand(operands.a[strip], &a[strip * STRIP_ROWS * ROW_BYTES], DOWN_FIRST, k);
  }
  return operands;
}

/** Each 16 rows of A meet each 8 columns of B. */
DEVICE_INLINE void multiply_operands(Sums *sums, const WarpOperands *operands) {
  UNROLL
  for (int strip = 0; strip < STRIPS; ++strip) {
    UNROLL
    for (int col = 0; col < WARP_N; col += 8) {
      MMA(&sums->of_strip[strip][col / 2], operands->a[strip], &operands->b[col / 4]);
    }
  }
}

/** The outer product of the 32 bytes at `k`. */
DEVICE_INLINE void outer_product(Sums *sums, const Tiles *tiles, int k) {
  const WarpOperands operands = load_operands(tiles, k);
  multiply_operands(sums, &operands);
}
// [outer_product]
