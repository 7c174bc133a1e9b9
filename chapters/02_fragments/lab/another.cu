// Lab 02: the graded parts, solved in another way.
#include "common/lab/part.h"

#ifdef PART_BUG
// A thread keeps four neighbours of one row of D in an IntFragment.
#include "chapters/01_coords/grid.h"
#include "chapters/02_fragments/fragment.h"

enum { TILE_M = 8, THREADS_N = 4, TILE_N = THREADS_N * FRAGMENT_WORDS };

// Byte `k` of four neighbouring columns of B, in one register.
static __device__ __forceinline__ uint32_t column_bytes(const Gemm *problem, int32_t first_col,
                                                        int32_t k) {
  ByteFragment bytes = {{0}};
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    const int32_t col = min(first_col + i, problem->n - 1);
    put_byte(&bytes, i, problem->b[offset_of(coord2(col, k), problem->ldb)]);
  }
  return bytes.word[0];
}

static __device__ __forceinline__ IntFragment widen(uint32_t bytes) {
  IntFragment ints;
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    ints.at[i] = (int32_t)(bytes << (24 - 8 * i)) >> 24;
  }
  return ints;
}

static __global__ void gemm(const Gemm problem) {
  const Coord thread = coord_from_index(threadIdx.x, coord2(TILE_M, THREADS_N));
  const Coord first = coord_add(tile_origin(&problem, coord2(TILE_M, TILE_N)),
                                coord_mul(thread, coord2(1, FRAGMENT_WORDS)));
  const int8_t *a =
      problem.a + offset_of(coord2(min(first.at[ROW], problem.m - 1), 0), problem.lda);
  IntFragment accumulators = ints_fill(0);
  for (int32_t k = 0; k < problem.k; ++k) {
    accumulators =
        ints_mad(ints_fill(a[k]), widen(column_bytes(&problem, first.at[COL], k)), accumulators);
  }
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    store_sum(&problem, coord_add(first, coord2(0, i)), accumulators.at[i]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), TILE_M * THREADS_N, problem);
}
#endif

#ifdef PART_TASK
// B holds two weights in each byte.
#include "chapters/01_coords/grid.h"
#include "chapters/02_fragments/fragment.h"

// A thread has a small rectangle of accumulators, and takes K a pair at a time.
enum { ROWS = 4, COLS = 8, TILE_M = 8 * ROWS, TILE_N = 4 * COLS, BLOCK_THREADS = 32 };

static __device__ __forceinline__ IntFragment down_a(const Gemm *problem, int32_t top, int32_t k) {
  IntFragment a = ints_fill(0);
#pragma unroll
  for (int i = 0; i < ROWS; ++i) {
    if (top + i < problem->m && k < problem->k) {
      a.at[i] = problem->a[offset_of(coord2(top + i, k), problem->lda)];
    }
  }
  return a;
}

static __global__ void gemm(const Gemm problem) {
  const Coord first =
      coord_add(tile_origin(&problem, coord2(TILE_M, TILE_N)),
                coord_mul(coord_from_index(threadIdx.x, coord2(8, 4)), coord2(ROWS, COLS)));
  IntFragment accumulators[COLS] = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += 2) {
    const IntFragment even = down_a(&problem, first.at[ROW], k);
    const IntFragment odd = down_a(&problem, first.at[ROW], k + 1);
#pragma unroll
    for (int i = 0; i < COLS; ++i) {
      const int32_t col = min(first.at[COL] + i, problem.n - 1);
      const uint32_t pair = (uint8_t)problem.b[offset_of(coord2(col, k / 2), problem.ldb)];
      accumulators[i] = ints_mad(even, ints_fill((int32_t)(pair << 28) >> 28), accumulators[i]);
      accumulators[i] = ints_mad(odd, ints_fill((int32_t)(pair << 24) >> 28), accumulators[i]);
    }
  }
#pragma unroll
  for (int i = 0; i < ROWS * COLS; ++i) {
    store_sum(&problem, coord_add(first, coord2(i % ROWS, i / ROWS)),
              accumulators[i / ROWS].at[i % ROWS]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
