/** @file
 * Layer 11: two warpgroups multiply a pair of tiles where they lie, in shared memory.
 *
 * The instruction settles the shapes. Each warp has one strip, and each warpgroup 64 rows.
 */
#pragma once

#include "common/isa/wgmma.h"

#ifndef WARPGROUPS
#define WARPGROUPS 2 ///< That multiply. Chapter 14 has a kernel with one.
#endif

// [shape]
enum { WARP_M = WGMMA_M / WARPGROUP_WARPS, WARP_N = WGMMA_N }; // sums per warp
enum { WARPS_M = WARPGROUPS * WARPGROUP_WARPS, WARPS_N = 1 };  // warps per block
enum { TILE_K = 128 };                                         // the width of the swizzle
// [shape]

#include "chapters/09_mma_sync/sum_layout.h"

// [multiply]
/** Starts this warpgroup's 64 rows of `a` times all of `b`, as one group of wgmmas. */
DEVICE_INLINE void start_multiplying(Sums *sums, const int8_t *a, const int8_t *b, int32_t warp,
                                     bool accumulate) {
  const uint64_t own_rows = wgmma_descriptor(&a[warp / WARPGROUP_WARPS * WGMMA_M * TILE_K]);
  const uint64_t all_cols = wgmma_descriptor(b);
  wgmma_fence();
  UNROLL
  for (uint32_t k = 0; k < TILE_K; k += WGMMA_K) {
    wgmma(sums->of_strip[0], own_rows + k / 16, all_cols + k / 16, accumulate || k > 0);
  }
  wgmma_commit();
}

/** Waits for all that was started. Only then may the sums be read. */
DEVICE_INLINE void finish_multiplying(Sums *sums) {
  wgmma_wait_for_all(sums->of_strip[0]);
}
// [multiply]
