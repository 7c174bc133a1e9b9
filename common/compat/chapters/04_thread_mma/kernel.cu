/** @file
 * Chapter 4: each thread computes a small matrix of sums, by outer products.
 *
 *     make build/cpu/04_thread_mma && build/cpu/04_thread_mma
 */
// [shape]
enum { THREAD_M = 8, THREAD_N = 4 }; // sums per thread
enum { LANES_M = 4, LANES_N = 8 };   // threads per warp
enum { WARPS_M = 2, WARPS_N = 2 };   // warps per block
enum { TILE_K = 128, RESIDENT_BLOCKS = 3 };

#include "chapters/04_thread_mma/scalar.h"
#include "chapters/04_thread_mma/thread_mma.h"
// [shape]

// [kernel]
static __global__ void __launch_bounds__(BLOCK_THREADS, RESIDENT_BLOCKS) gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  Sums sums = {{{0}}};

  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const Cargo cargo = fetch_tiles(&route, k, problem.k - k);
    deliver_tiles(&tiles, &cargo);
    __syncthreads();
    multiply_tiles(&sums, &tiles);
    __syncthreads();
  }
  store_sums(&problem, origin, &sums);
}
// [kernel]

static bool launch(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}

EXPORTED const Kernel thread_mma_kernel = {
    .launch = launch,
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = TILE_K,
    .row_alignment = ACCESS_BYTES,
    .multiplier = MULTIPLIER,
};
