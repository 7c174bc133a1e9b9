/** @file
 * Chapter 9: the kernel of chapter 8, with the tensor cores' own instructions.
 *
 *     make build/cpu/09_mma_sync && build/cpu/09_mma_sync
 */
// [shape]
enum { WARP_M = 64, WARP_N = 64 }; // a warp's tile
#ifndef SMALL_TILE
enum { WARPS_M = 4, WARPS_N = 2, TILE_K = 128, RESIDENT_BLOCKS = 1 };
#else
enum { WARPS_M = 2, WARPS_N = 2, TILE_K = 64, RESIDENT_BLOCKS = 2 }; // as in chapter 8
#endif
// [shape]
#ifndef SWIZZLE_ORDERS
#define SWIZZLE_ORDERS (TILE_K / 16)
#endif
#ifndef OPERAND_LOAD
#define OPERAND_LOAD LDMATRIX
#endif
#ifndef MMA_SHAPE
#define MMA_SHAPE M16N8K32
#endif

#include "chapters/09_mma_sync/fill_subtile.h"
#include "chapters/09_mma_sync/mma_product.h"

// [loop]
/** Adds up all of K for the tile of D at `origin`. */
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
    if (k >= 0) {
      staged = load_tiles(&iterator, k, TILE_K);
    }
#pragma unroll(K_UNROLL)
    for (int i = 0; i < TILE_K; i += MMA_K) {
      const WarpOperands operands = load_operands(OPERAND_LOAD, tiles, i);
      warp_mma(MMA_SHAPE, accumulators, &operands);
    }
    __syncthreads();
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
  epilogue(&problem, origin, &accumulators, &shared->subtiles, GUARD_EDGES);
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
