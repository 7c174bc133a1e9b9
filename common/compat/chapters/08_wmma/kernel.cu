/** @file
 * Chapter 8: the same steps as before, multiplied on the tensor cores.
 *
 *     make build/cpu/08_wmma && build/cpu/08_wmma
 */
// [shape]
#ifndef WARP_M
#define WARP_M 64 // sums per warp
#define WARP_N 64
#endif
enum { WARPS_M = 2, WARPS_N = 2 }; // warps per block
enum { TILE_K = 64, RESIDENT_BLOCKS = 2 };
// [shape]

#include "chapters/08_wmma/warp_mma.h"

#include "chapters/08_wmma/prefetch.h"

// [kernel]
/** The tiles are finished with before the slabs are needed, so they share their memory. */
typedef union {
  Tiles tiles;
  Slabs slabs;
} SharedMemory;

static __global__ void __launch_bounds__(BLOCK_THREADS, RESIDENT_BLOCKS) gemm(const Gemm problem) {
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  Sums sums = {{{0}}};

  multiply_prefetched(&sums, &shared->tiles, &problem, origin);
  epilogue(&problem, origin, &sums, &shared->slabs);
}
// [kernel]

static bool launch(const Gemm *problem) {
  const int64_t tiles = coord_count(tile_grid(problem, coord2(TILE_M, TILE_N)));
  return launch_kernel(gemm, tiles, BLOCK_THREADS, sizeof(SharedMemory), problem);
}

EXPORTED const Kernel wmma_kernel = {
    .launch = launch,
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = TILE_K,
    .row_alignment = FRAGMENT_BYTES,
    .multiplier = MULTIPLY_MMA,
    .has_epilogue = true,
    .needs = SM_75,
};
