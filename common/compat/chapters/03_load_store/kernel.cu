/** @file
 * Chapter 3: a block stages tiles in shared memory, and every access is 16 bytes wide.
 *
 *     make build/cpu/03_load_store && build/cpu/03_load_store
 */
// [shape]
enum {
  STRIP = 16,    // elements of one row of D that a thread computes
  TILE_M = 16,   // a block's threads, down
  THREADS_N = 8, // and across
  TILE_K = 128,
  TILE_N = THREADS_N * STRIP,
  BLOCK_THREADS = TILE_M * THREADS_N,
};

#include "chapters/03_load_store/tiles.h"
// [shape]

// [step]
/** Adds one tile's products to the strip whose first element is at `seat` in the tile. */
DEVICE_INLINE void multiply_strip(int32_t sums[STRIP], const Tiles *tiles, Coord seat) {
  KEEP_ROLLED
  for (int k = 0; k < TILE_K; k += FRAGMENT_BYTES) {
    const ByteFragment a = load_fragment(SHARED, ACCESS_BYTES, &tiles->a[seat.at[ROW]][k]);
    UNROLL
    for (int i = 0; i < STRIP; ++i) {
      const int col = seat.at[COL] + i * THREADS_N;
      sums[i] = bytes_dot(a, load_fragment(SHARED, ACCESS_BYTES, &tiles->b[col][k]), sums[i]);
    }
  }
}
// [step]

// [kernel]
static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  const Coord seat = coord_from_index(threadIdx.x, coord2(TILE_M, THREADS_N));
  int32_t sums[STRIP] = {0};

  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const Cargo cargo = fetch_tiles(&route, k, problem.k - k);
    deliver_tiles(&tiles, &cargo);
    __syncthreads(); // all have written, so all may read
    multiply_strip(sums, &tiles, seat);
    __syncthreads(); // all have read, so all may overwrite
  }

  const Coord first = coord_add(origin, seat);
  UNROLL
  for (int i = 0; i < STRIP; ++i) {
    store_sum(&problem, coord_add(first, coord2(0, i * THREADS_N)), sums[i]);
  }
}
// [kernel]

static bool launch(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}

EXPORTED const Kernel load_store_kernel = {
    .launch = launch,
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = TILE_K,
    .row_alignment = ACCESS_BYTES,
    .multiplier = MULTIPLY_MAD,
};
