/** @file
 * Layer 8: d = a·b + d as one warp's outer product, of fragments that the whole warp holds.
 *
 * Define TILE_K and what warp_shapes.h needs.
 */
#pragma once

#include "chapters/08_wmma/warp_epilogue.h"

#include "chapters/08_wmma/blocked.h"
#include "chapters/08_wmma/flat_tiles.h"
#include "common/isa/wmma.h"

#define MULTIPLY_K WMMA_SIZE ///< How far along K one outer_product() goes.

// [outer_product]
/** The outer product of the squares at `k`. B's stay in registers while A's pass by. */
DEVICE_INLINE void outer_product(Sums *sums, const Tiles *tiles, int k) {
  const Coord corner = warp_corner();
  const int8_t *first_a = &tiles->a[tile_offset((uint32_t)corner.at[ROW], (uint32_t)k)];
  const int8_t *first_b = &tiles->b[tile_offset((uint32_t)corner.at[COL], (uint32_t)k)];

  WmmaOperand b[WARP_N / WMMA_SIZE];
  UNROLL
  for (int col = 0; col < WARP_N / WMMA_SIZE; ++col) {
    b[col] = wmma_load_b(&first_b[col * WMMA_SIZE * ROW_BYTES], WMMA_SIZE);
  }
  UNROLL
  for (int strip = 0; strip < STRIPS; ++strip) {
    const WmmaOperand a = wmma_load_a(&first_a[strip * WMMA_SIZE * ROW_BYTES], WMMA_SIZE);
    UNROLL
    for (int col = 0; col < WARP_N / WMMA_SIZE; ++col) {
      wmma_mma(&sums->of_strip[strip][col * WMMA_SHARE], a, b[col]);
    }
  }
}
// [outer_product]

// [fill]
DEVICE_INLINE void fill_slab(Slab *slab, const int32_t sums[SLAB_SHARE]) {
  wmma_store(&slab->at[0][0], SLAB_COLS + SLAB_PADDING, &sums[0]);
  wmma_store(&slab->at[0][WMMA_SIZE], SLAB_COLS + SLAB_PADDING, &sums[WMMA_SHARE]);
}
// [fill]
