/** @file
 * Chapter 8: the same steps as before, multiplied on the tensor cores.
 *
 *     make build/cpu/08_wmma && build/cpu/08_wmma
 */
// [shape]
#ifndef WARP_M
#define WARP_M 64 // a warp's tile
#define WARP_N 64
#endif
enum { WARPS_M = 2, WARPS_N = 2 }; // warps per block
enum { TILE_K = 64, RESIDENT_BLOCKS = 2 };
// [shape]
#ifndef SQUARE_PADDING
#define SQUARE_PADDING 32 // the least that keeps each square aligned
#endif
#ifndef PREFETCH
#define PREFETCH true // whether the next tiles are loaded before these are multiplied
#endif
#ifndef GUARDS
#define GUARDS GUARD_EDGES
#endif

#include "chapters/08_wmma/wmma_product.h"

// [loop]
/** Chapter 7's idea with one buffer: the next tiles wait in the staging registers. */
static __device__ __forceinline__ void main_loop(Accumulators *accumulators, Tiles *tiles,
                                                 const Gemm *problem, Coord origin) {
  if (problem->k == 0) {
    return;
  }
  const TileIterator iterator = tile_iterator(problem, origin, copy_row());
  int32_t k = (problem->k - 1) / TILE_K * TILE_K; // the ragged end goes first, as in chapter 7
  StagingRegisters staged = load_tiles(&iterator, k, problem->k - k);

#pragma unroll 1
  while (k >= 0) {
    store_tiles(tiles, &staged);
    __syncthreads();
    k -= TILE_K;
    if (PREFETCH && k >= 0) {
      staged = load_tiles(&iterator, k, TILE_K); // not used until the next iteration
    }
#pragma unroll(K_UNROLL)
    for (int i = 0; i < TILE_K; i += WMMA_SIZE) {
      outer_product(accumulators, tiles, i);
    }
    __syncthreads();
    if (!PREFETCH && k >= 0) {
      staged = load_tiles(&iterator, k, TILE_K);
    }
  }
}
// [loop]

// [kernel]
/** The tiles are finished with before the subtiles are needed, so they share their memory. */
typedef union {
  Tiles tiles;
  Subtiles subtiles;
} SharedMemory;

static __global__ void __launch_bounds__(BLOCK_THREADS, RESIDENT_BLOCKS) gemm(const Gemm problem) {
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  Accumulators accumulators = {{{0}}};

  main_loop(&accumulators, &shared->tiles, &problem, origin);
  epilogue(&problem, origin, &accumulators, &shared->subtiles, GUARDS);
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
