/** @file
 * A layout with no padding and no bank conflicts: each row keeps its fragments in another order.
 *
 * Define TILE_K first.
 */
#pragma once

#include "common/cuda_c.h"

// [layout]
#ifndef SWIZZLE_ORDERS
#define SWIZZLE_ORDERS (TILE_K / 16) ///< As many as a row has fragments. 1 turns the swizzle off.
#endif

enum { ROW_BYTES = TILE_K };

/** Where byte `k` of a row lies in a tile. The order changes with each lap of the banks. */
DEVICE_INLINE uint32_t tile_offset(uint32_t row, uint32_t k) {
  const uint32_t lap = row / (128 / ROW_BYTES);
  return row * ROW_BYTES + (k ^ (lap % SWIZZLE_ORDERS * 16));
}
// [layout]
static_assert(TILE_K == 32 || TILE_K == 64 || TILE_K == 128, "rows must divide the banks");
