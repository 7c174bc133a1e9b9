/** @file
 * Chapter 3: a block stages tiles in shared memory, and every access is 16 bytes wide.
 *
 *     make build/cpu/03_load_store && build/cpu/03_load_store
 */
// [shape]
enum {
  THREAD_N = 16, // a thread's tile is so many elements of one row of D
  TILE_M = 16,   // a block's threads, down
  THREADS_N = 8, // and across
  TILE_K = 128,
  TILE_N = THREADS_N * THREAD_N,
  BLOCK_THREADS = TILE_M * THREADS_N,
};
// [shape]
// [settings]
#ifndef ACCESS_BYTES
#define ACCESS_BYTES 16 // the width of every load and store of a tile
#endif
#ifndef ROW_PADDING
#define ROW_PADDING 16 // unused bytes after each row of a tile
#endif
// [settings]

#include "chapters/03_load_store/padded_tiles.h"

// [step]
/** Adds one step's products to the thread's tile, whose first element is at `place`. */
static __device__ __forceinline__ void multiply_row(int32_t accumulators[THREAD_N],
                                                    const Tiles *tiles, Coord place) {
#pragma unroll 1
  for (int k = 0; k < TILE_K; k += FRAGMENT_BYTES) {
    const ByteFragment a = load_fragment(SHARED, ACCESS_BYTES, &tiles->a[place.at[ROW]][k]);
#pragma unroll
    for (int i = 0; i < THREAD_N; ++i) {
      const int col = place.at[COL] + i * THREADS_N;
      const ByteFragment b = load_fragment(SHARED, ACCESS_BYTES, &tiles->b[col][k]);
      accumulators[i] = bytes_dot(a, b, accumulators[i]);
    }
  }
}
// [step]

// [kernel]
static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  const Coord place = coord_from_index(threadIdx.x, coord2(TILE_M, THREADS_N));
  int32_t accumulators[THREAD_N] = {0};

  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    store_tiles(&tiles, &staged);
    __syncthreads(); // all have written, so all may read
    multiply_row(accumulators, &tiles, place);
    __syncthreads(); // all have read, so all may overwrite
  }

  const Coord first = coord_add(origin, place);
#pragma unroll
  for (int i = 0; i < THREAD_N; ++i) {
    store_sum(&problem, coord_add(first, coord2(0, i * THREADS_N)), accumulators[i]);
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
