/** @file
 * Layer 3, in shared memory: tiles with padded rows.
 *
 * Define ROW_PADDING, and what tile_iterator.h needs.
 */
#pragma once

#include "chapters/03_load_store/tile_iterator.h"

// [tiles]
/** One step along K. The unused bytes after each row start the next in other banks. */
typedef struct {
  alignas(16) int8_t a[A_ITERATIONS * ITERATION_ROWS][TILE_K + ROW_PADDING];
  alignas(16) int8_t b[B_ITERATIONS * ITERATION_ROWS][TILE_K + ROW_PADDING];
} Tiles;
// [tiles]

// [store]
/** Registers to shared memory. Other threads may read it only after a barrier. */
static __device__ __forceinline__ void store_tiles(Tiles *tiles, const StagingRegisters *staged) {
  const int32_t row = staged->row;
  const int32_t k = copy_k();
#pragma unroll
  for (int i = 0; i < A_ITERATIONS; ++i) {
    store_fragment(SHARED, ACCESS_BYTES, &tiles->a[i * ITERATION_ROWS + row][k], staged->a[i]);
  }
#pragma unroll
  for (int i = 0; i < B_ITERATIONS; ++i) {
    store_fragment(SHARED, ACCESS_BYTES, &tiles->b[i * ITERATION_ROWS + row][k], staged->b[i]);
  }
}
// [store]
