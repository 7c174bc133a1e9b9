/** @file
 * Chapter 9: the kernel of chapter 8, with the tensor cores' own instructions.
 *
 *     make build/cpu/09_mma_sync && build/cpu/09_mma_sync
 */
// [shape]
enum { WARP_M = 64, WARP_N = 64 }; // sums per warp
#ifndef SMALL_TILE
enum { WARPS_M = 4, WARPS_N = 2, TILE_K = 128, RESIDENT_BLOCKS = 1 };
#else
enum { WARPS_M = 2, WARPS_N = 2, TILE_K = 64, RESIDENT_BLOCKS = 2 }; // as in chapter 8
#endif
// [shape]

#include "chapters/09_mma_sync/register_mma.h"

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

EXPORTED const Kernel mma_sync_kernel = {
    .launch = launch,
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = TILE_K,
    .row_alignment = FRAGMENT_BYTES,
    .multiplier = MULTIPLY_MMA,
    .has_epilogue = true,
    .needs = SM_75,
};
