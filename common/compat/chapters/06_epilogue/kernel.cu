/** @file
 * Chapter 6: the kernel of chapter 5, finishing each sum before it leaves the chip.
 *
 *     make build/cpu/06_epilogue && build/cpu/06_epilogue --out-type s8 --alpha 0.001 --relu
 */
enum { THREAD_M = 8, THREAD_N = 4 }; // sums per thread
enum { LANES_M = 4, LANES_N = 8 };   // threads per warp
enum { WARPS_M = 2, WARPS_N = 2 };   // warps per block
enum { TILE_K = 128, RESIDENT_BLOCKS = 3 };

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/06_epilogue/epilogue.h"

// [kernel]
/** The tiles are finished with before the slabs are needed, so they share their memory. */
typedef union {
  Tiles tiles;
  Slabs slabs;
} SharedMemory;

static __global__ void __launch_bounds__(BLOCK_THREADS, RESIDENT_BLOCKS) gemm(const Gemm problem) {
  __shared__ SharedMemory shared;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  Sums sums = {{{0}}};

  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const Cargo cargo = fetch_tiles(&route, k, problem.k - k);
    deliver_tiles(&shared.tiles, &cargo);
    __syncthreads();
    multiply_tiles(&sums, &shared.tiles);
    __syncthreads();
  }
  epilogue(&problem, origin, &sums, &shared.slabs);
}
// [kernel]

static bool launch(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}

EXPORTED const Kernel epilogue_kernel = {
    .launch = launch,
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = TILE_K,
    .row_alignment = ACCESS_BYTES,
    .multiplier = MULTIPLIER,
    .has_epilogue = true,
};
