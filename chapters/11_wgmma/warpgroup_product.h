/** @file
 * Layer 11: two warpgroups multiply a pair of tiles where they lie, in shared memory.
 *
 * The instruction settles the shapes. Each warp has one MMA row, and each warpgroup 64 rows.
 */
#pragma once

#define WGMMA_N 256 ///< The widest that there is.
#include "common/isa/wgmma_s8.h"

#include "common/isa/wgmma_async.h"

// [shape]
enum { WARP_M = WGMMA_M / WARPGROUP_WARPS, WARP_N = WGMMA_N }; // a warp's tile
enum { WARPS_M = 2 * WARPGROUP_WARPS, WARPS_N = 1 };           // warps per block
enum { TILE_K = 128, SWIZZLE_ORDERS = TILE_K / 16 };           // the swizzle that wgmma reads
// [shape]

#include "chapters/09_mma_sync/fill_subtile.h"
#include "chapters/09_mma_sync/swizzled_layout.h"

// [multiply]
/** Starts this warpgroup's 64 rows of `a` times all of `b`, as one group of wgmmas. */
static __device__ __forceinline__ void start_multiplying(Accumulators *accumulators,
                                                         const int8_t *a, const int8_t *b,
                                                         int32_t warp, bool accumulate) {
  const uint64_t own_rows = wgmma_descriptor(&a[warp / WARPGROUP_WARPS * WGMMA_M * TILE_K]);
  const uint64_t all_cols = wgmma_descriptor(b);
  wgmma_fence();
#pragma unroll
  for (uint32_t k = 0; k < TILE_K; k += WGMMA_K) {
    wgmma(accumulators->at[0], own_rows + k / 16, all_cols + k / 16, accumulate || k > 0);
  }
  wgmma_commit();
}

/** Waits for all that was started. Only then may the accumulators be read. */
static __device__ __forceinline__ void finish_multiplying(Accumulators *accumulators) {
  wgmma_wait_for_all(accumulators->at[0]);
}
// [multiply]
