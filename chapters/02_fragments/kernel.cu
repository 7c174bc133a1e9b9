/** @file
 * Chapter 2: a thread keeps a fragment of B in registers and uses it for a whole column of
 * accumulators.
 *
 *     make build/cpu/02_fragments && build/cpu/02_fragments
 */
#include "chapters/01_coords/grid.h"
#include "chapters/02_fragments/fragment.h"

// [shape]
enum {
  THREAD_M = 64, // a thread's tile is so many elements of one column of D
  THREADS_M = 4, // a block's threads, down
  TILE_N = 32,   // and across
  TILE_M = THREADS_M * THREAD_M,
  BLOCK_THREADS = THREADS_M * TILE_N,
};
#ifndef ROLLED_LOOPS
enum { UNROLL_BY = THREAD_M }; // enough to unroll each loop here completely
#else
enum { UNROLL_BY = 1 };
#endif
// [shape]

// [gather]
/** The first `count` bytes at `from`, one load each, and then zeros. */
static __device__ __forceinline__ ByteFragment gather(const int8_t *from, int32_t count) {
  ByteFragment fragment = {{0}};
#pragma unroll(UNROLL_BY)
  for (int i = 0; i < FRAGMENT_BYTES; ++i) {
    if (i < count) {
      put_byte(&fragment, i, from[i]);
    }
  }
  return fragment;
}
// [gather]

// [step]
/** Adds `count` more products, from `k` on, to each accumulator of the thread's tile at `top`. */
static __device__ __forceinline__ void multiply_column(int32_t accumulators[THREAD_M],
                                                       const Gemm *problem, Coord top, int32_t k,
                                                       int32_t count) {
  // Past D's edge a thread repeats the last row or column, and store_sum() drops the result.
  const Coord first = coord2(0, 0);
  const Coord last = coord2(problem->m - 1, problem->n - 1);

  const int32_t col = coord_clamp(top, first, last).at[COL];
  const ByteFragment b = gather(problem->b + offset_of(coord2(col, k), problem->ldb), count);
#pragma unroll(UNROLL_BY)
  for (int i = 0; i < THREAD_M; ++i) {
    const int32_t row = coord_clamp(coord_add(top, coord2(i * THREADS_M, 0)), first, last).at[ROW];
    const ByteFragment a = gather(problem->a + offset_of(coord2(row, k), problem->lda), count);
    accumulators[i] = bytes_dot(a, b, accumulators[i]);
  }
}
// [step]

// [kernel]
static __global__ void gemm(const Gemm problem) {
  const Coord top = coord_add(tile_origin(&problem, coord2(TILE_M, TILE_N)),
                              coord_from_index(threadIdx.x, coord2(THREADS_M, TILE_N)));
  int32_t accumulators[THREAD_M] = {0};

  int32_t k = 0;
  for (; k + FRAGMENT_BYTES <= problem.k; k += FRAGMENT_BYTES) {
    multiply_column(accumulators, &problem, top, k, FRAGMENT_BYTES);
  }
  if (k < problem.k) {
    multiply_column(accumulators, &problem, top, k, problem.k - k);
  }

#pragma unroll(UNROLL_BY)
  for (int i = 0; i < THREAD_M; ++i) {
    store_sum(&problem, coord_add(top, coord2(i * THREADS_M, 0)), accumulators[i]);
  }
}
// [kernel]

static bool launch(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}

EXPORTED const Kernel fragments_kernel = {
    .launch = launch,
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = FRAGMENT_BYTES,
    .row_alignment = 1,
    .multiplier = MULTIPLY_MAD,
};
