/** @file
 * Chapter 11: the ring of chapter 10, multiplied by warpgroups.
 *
 *     make build/cpu/11_wgmma && build/cpu/11_wgmma
 */
enum { STAGES = 4 };
#ifndef OVERLAP_STEPS
#define OVERLAP_STEPS true // whether a step starts before the last has finished
#endif
#ifndef TILE_ORIGIN
#define TILE_ORIGIN tile_origin_down
#endif

#include "chapters/11_wgmma/warpgroup_mma.h"

#include "chapters/09_mma_sync/swizzle.h"
#include "chapters/10_async_copy/feed.h"
#include "chapters/11_wgmma/tile_order.h"
#include "common/isa/proxy_fence.h"
#include "common/isa/registers.h"

// [loop]
/** Adds up all of K. At any time two stages are being multiplied, and the others are filling. */
DEVICE_INLINE void multiply_ring(Sums *sums, Tiles ring[STAGES], const Gemm *problem,
                                 Coord origin) {
  if (problem->k == 0) {
    return;
  }
  const int32_t warp = warp_index();
  Feed feed = start_feed(ring, STAGES - 2, problem, origin);

  KEEP_ROLLED
  for (int32_t step = 0; step * TILE_K < problem->k; ++step) {
    cp_async_wait(STAGES - 3);
    proxy_fence();
    __syncthreads(); // this step has landed, and everyone has finished the one before last

    const Tiles *tiles = &ring[step % STAGES];
    start_multiplying(sums, tiles->a, tiles->b, warp, true);
    feed_next(&feed, &ring[(step + STAGES - 2) % STAGES]);
    if (OVERLAP_STEPS) {
      wgmma_wait_for_older();
    } else {
      finish_multiplying(sums);
    }
  }
  finish_multiplying(sums);
}
// [loop]

// [kernel]
/** The tiles are finished with before the slabs are needed, so they share their memory. */
typedef union {
  Tiles ring[STAGES];
  Slabs slabs;
} SharedMemory;

static __global__ void __launch_bounds__(BLOCK_THREADS, 1) gemm(const Gemm problem) {
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const Coord origin = TILE_ORIGIN(&problem, coord2(TILE_M, TILE_N));
  Sums sums = {{{0}}};

  multiply_ring(&sums, shared->ring, &problem, origin);
  __syncthreads(); // all have read the tiles, so the slabs may overwrite them
  epilogue(&problem, origin, &sums, &shared->slabs);
}
// [kernel]

static bool launch(const Gemm *problem) {
  const int64_t tiles = coord_count(tile_grid(problem, coord2(TILE_M, TILE_N)));
  return launch_kernel(gemm, tiles, BLOCK_THREADS, sizeof(SharedMemory), problem);
}

EXPORTED const Kernel wgmma_kernel = {
    .launch = launch,
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = TILE_K,
    .row_alignment = FRAGMENT_BYTES,
    .multiplier = MULTIPLY_WGMMA,
    .has_epilogue = true,
    .needs = SM_90A,
    .stages = STAGES,
};
