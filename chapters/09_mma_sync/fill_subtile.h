/** @file
 * Chapter 8's epilogue, for accumulators that lie as mma.sync leaves them.
 *
 * Define what warp_tile.h needs.
 */
#pragma once

#include "chapters/08_wmma/mma_subtile.h"
#include "chapters/09_mma_sync/accumulator_layout.h"

// [fill]
/** Lays this lane's share of a subtile into it, a pair at a time. */
static __device__ __forceinline__ void fill_subtile(Subtile *subtile,
                                                    const int32_t accumulators[SUBTILE_SHARE]) {
#pragma unroll
  for (int i = 0; i < SUBTILE_SHARE; i += 2) {
    const Coord place = place_of_accumulator(i);
    *(uint2 *)&subtile->at[place.at[ROW]][place.at[COL]] =
        make_uint2((uint32_t)accumulators[i], (uint32_t)accumulators[i + 1]);
  }
}
// [fill]

#include "chapters/08_wmma/mma_epilogue.h"
