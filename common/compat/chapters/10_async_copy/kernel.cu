/** @file
 * Chapter 10: the kernel of chapter 9, fed by asynchronous copies.
 *
 *     make build/cpu/10_async_copy && build/cpu/10_async_copy
 */
// [shape]
enum { WARP_M = 64, WARP_N = 64 }; // sums per warp
enum { WARPS_M = 2, WARPS_N = 2, RESIDENT_BLOCKS = 2 };
#ifndef TILE_K
#define TILE_K 128
#endif
#ifndef STAGES
#define STAGES 3
#endif
// [shape]
#ifndef MAIN_LOOP
#define MAIN_LOOP multiply_looking_ahead
#endif

#include "chapters/10_async_copy/lookahead.h"

// [kernel]
/** The tiles are finished with before the slabs are needed, so they share their memory. */
typedef union {
  Tiles ring[STAGES];
  Slabs slabs;
} SharedMemory;

static __global__ void __launch_bounds__(BLOCK_THREADS, RESIDENT_BLOCKS) gemm(const Gemm problem) {
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  Sums sums = {{{0}}};

  MAIN_LOOP(&sums, shared->ring, &problem, origin);
  __syncthreads(); // all have read the tiles, so the slabs may overwrite them
  epilogue(&problem, origin, &sums, &shared->slabs);
}
// [kernel]

static bool launch(const Gemm *problem) {
  const int64_t tiles = coord_count(tile_grid(problem, coord2(TILE_M, TILE_N)));
  return launch_kernel(gemm, tiles, BLOCK_THREADS, sizeof(SharedMemory), problem);
}

EXPORTED const Kernel async_copy_kernel = {
    .launch = launch,
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = TILE_K,
    .row_alignment = FRAGMENT_BYTES,
    .multiplier = MULTIPLY_MMA,
    .has_epilogue = true,
    .needs = SM_80,
    .stages = STAGES,
};
