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

#include "chapters/11_wgmma/warpgroup_product.h"

#include "chapters/10_async_copy/loader.h"
#include "chapters/11_wgmma/tile_order.h"
#include "common/isa/proxy_fence.h"
#include "common/isa/registers.h"

// [loop]
/** Adds up all of K. At any time two stages are being multiplied, and the others are filling. */
static __device__ __forceinline__ void main_loop(Accumulators *accumulators, Tiles ring[STAGES],
                                                 const Gemm *problem, Coord origin) {
  if (problem->k == 0) {
    return;
  }
  const int32_t warp = warp_index();
  Loader loader = start_loader(ring, STAGES - 2, problem, origin);

#pragma unroll 1
  for (int32_t step = 0; step * TILE_K < problem->k; ++step) {
    cp_async_wait(STAGES - 3);
    proxy_fence();
    __syncthreads(); // this step has landed, and everyone has finished the one before last

    const Tiles *tiles = &ring[step % STAGES];
    start_multiplying(accumulators, tiles->a, tiles->b, warp, true);
    start_copy(&loader, &ring[(step + STAGES - 2) % STAGES]);
    if (OVERLAP_STEPS) {
      wgmma_wait_for_older();
    } else {
      finish_multiplying(accumulators);
    }
  }
  finish_multiplying(accumulators);
}
// [loop]

// [kernel]
/** The tiles are finished with before the subtiles are needed, so they share their memory. */
typedef union {
  Tiles ring[STAGES];
  Subtiles subtiles;
} SharedMemory;

static __global__ void __launch_bounds__(BLOCK_THREADS, 1) gemm(const Gemm problem) {
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const Coord origin = TILE_ORIGIN(&problem, coord2(TILE_M, TILE_N));
  Accumulators accumulators = {{{0}}};

  main_loop(&accumulators, shared->ring, &problem, origin);
  __syncthreads(); // all have read the tiles, so the subtiles may overwrite them
  epilogue(&problem, origin, &accumulators, &shared->subtiles, GUARD_EDGES);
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
