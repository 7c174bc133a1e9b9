/** @file
 * Which lane holds which sum, after mma.sync or wgmma.
 *
 * Needs what warp_shapes.h needs.
 */
#pragma once

#include "chapters/08_wmma/warp_epilogue.h"

// [place]
/** How far a lane's sum number `i` lies from its first: a pair, the pair 8 rows down, and so on. */
DEVICE_INLINE Coord from_first_sum(int i) {
  return coord2(i / 2 % 2 * 8, i / 4 * 8 + i % 2);
}

/** Where it lies in the strip. Four lanes share a row, with two columns each. */
DEVICE_INLINE Coord place_of_sum(int i) {
  return coord_add(coord2(lane_index() / 4, lane_index() % 4 * 2), from_first_sum(i));
}

DEVICE_INLINE void fill_slab(Slab *slab, const int32_t sums[SLAB_SHARE]) {
  UNROLL
  for (int i = 0; i < SLAB_SHARE; i += 2) {
    const Coord place = place_of_sum(i);
    *(uint2 *)&slab->at[place.at[ROW]][place.at[COL]] =
        make_uint2((uint32_t)sums[i], (uint32_t)sums[i + 1]);
  }
}
// [place]
