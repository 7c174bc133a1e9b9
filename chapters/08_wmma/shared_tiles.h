/** @file
 * Tiles in any layout, where chapter 3's had to be padded rows.
 *
 * Include a layout first: ROW_BYTES and tile_offset(). It must repeat itself every 16 rows. Define
 * what warp_tile.h needs.
 */
#pragma once

#include "chapters/08_wmma/warp_tile.h"

/** Every warp that multiplies also copies, a whole fragment at a time. */
enum { BLOCK_THREADS = MMA_WARPS * WARP_THREADS, ACCESS_BYTES = 16 };

#include "chapters/03_load_store/tile_iterator.h"

// [tiles]
/** One step along K, in shared memory. */
typedef struct {
  alignas(128) int8_t a[TILE_M * ROW_BYTES];
  alignas(128) int8_t b[TILE_N * ROW_BYTES];
} Tiles;

/** Where in a tile fragment `i` belongs, of the thread that copies from `row` down. */
static __device__ __forceinline__ uint32_t fragment_offset(int32_t row, int i) {
  return tile_offset((uint32_t)row, (uint32_t)copy_k()) +
         (uint32_t)(i * ITERATION_ROWS * ROW_BYTES);
}
// [tiles]
static_assert(ITERATION_ROWS % 16 == 0 && TILE_M % ITERATION_ROWS == 0 &&
                  TILE_N % ITERATION_ROWS == 0,
              "a tile must be whole iterations, and an iteration whole repeats of the layout");

/** Registers to shared memory. Other threads may read it only after a barrier. */
static __device__ __forceinline__ void store_tiles(Tiles *tiles, const StagingRegisters *staged) {
#pragma unroll
  for (int i = 0; i < A_ITERATIONS; ++i) {
    store_fragment(SHARED, 16, &tiles->a[fragment_offset(staged->row, i)], staged->a[i]);
  }
#pragma unroll
  for (int i = 0; i < B_ITERATIONS; ++i) {
    store_fragment(SHARED, 16, &tiles->b[fragment_offset(staged->row, i)], staged->b[i]);
  }
}
