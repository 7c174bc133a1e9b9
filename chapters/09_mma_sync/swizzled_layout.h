/** @file
 * A layout with no padding and no bank conflicts: each row keeps its fragments in another order.
 *
 * Define TILE_K and SWIZZLE_ORDERS first: as many orders as a row has fragments, or 1 for none.
 */
#pragma once

#include "common/cuda_c.h"

// [layout]
enum { ROW_BYTES = TILE_K };

/** Where byte `k` of a row lies in a tile. The order changes with each lap of the banks. */
static __device__ __forceinline__ uint32_t tile_offset(uint32_t row, uint32_t k) {
  const uint32_t lap = row / (128 / ROW_BYTES);
  return row * ROW_BYTES + (k ^ (lap % SWIZZLE_ORDERS * 16));
}
// [layout]
static_assert(TILE_K == 32 || TILE_K == 64 || TILE_K == 128, "rows must divide the banks");
