/** @file
 * Layer 8: d = a·b + d as one warp's outer product, of fragments that the whole warp holds.
 *
 * Define what warp_tile.h and blocked_layout.h need.
 */
#pragma once

#include "chapters/08_wmma/blocked_layout.h"
#include "chapters/08_wmma/mma_subtile.h"
#include "chapters/08_wmma/shared_tiles.h"
#include "common/isa/wmma.h"

// [outer_product]
/** The outer product of the squares at `k`. B's stay in registers while A's pass by. */
static __device__ __forceinline__ void outer_product(Accumulators *accumulators, const Tiles *tiles,
                                                     int k) {
  const Coord corner = warp_corner();
  const int8_t *first_a = &tiles->a[tile_offset((uint32_t)corner.at[ROW], (uint32_t)k)];
  const int8_t *first_b = &tiles->b[tile_offset((uint32_t)corner.at[COL], (uint32_t)k)];

  WmmaOperand b[WARP_N / WMMA_SIZE];
#pragma unroll
  for (int col = 0; col < WARP_N / WMMA_SIZE; ++col) {
    b[col] = wmma_load_b(&first_b[col * WMMA_SIZE * ROW_BYTES], WMMA_SIZE);
  }
#pragma unroll
  for (int row = 0; row < MMA_ROWS; ++row) {
    const WmmaOperand a = wmma_load_a(&first_a[row * WMMA_SIZE * ROW_BYTES], WMMA_SIZE);
#pragma unroll
    for (int col = 0; col < WARP_N / WMMA_SIZE; ++col) {
      wmma_mma(&accumulators->at[row][col * WMMA_SHARE], a, b[col]);
    }
  }
}
// [outer_product]

// [fill]
/** Lays two squares of the warp's accumulators into the subtile. */
static __device__ __forceinline__ void fill_subtile(Subtile *subtile,
                                                    const int32_t accumulators[SUBTILE_SHARE]) {
  wmma_store(&subtile->at[0][0], SUBTILE_COLS + SUBTILE_PADDING, &accumulators[0]);
  wmma_store(&subtile->at[0][WMMA_SIZE], SUBTILE_COLS + SUBTILE_PADDING, &accumulators[WMMA_SHARE]);
}
// [fill]

#include "chapters/08_wmma/mma_epilogue.h"
