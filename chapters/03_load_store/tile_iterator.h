/** @file
 * Layer 3, applied to a block: its threads share out the loading of a tile of A and a tile of B.
 *
 * Define TILE_M, TILE_N, TILE_K, BLOCK_THREADS and ACCESS_BYTES first. B lies in memory as N rows
 * of K bytes, just as A lies as M rows, so the same code serves both.
 */
#pragma once

#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"

// [types]
enum {
  ROW_FRAGMENTS = TILE_K / FRAGMENT_BYTES,        ///< Neighbouring threads share out one row,
  ITERATION_ROWS = BLOCK_THREADS / ROW_FRAGMENTS, ///< so the block moves so many rows at a time.
  A_ITERATIONS = (TILE_M + ITERATION_ROWS - 1) / ITERATION_ROWS,
  B_ITERATIONS = (TILE_N + ITERATION_ROWS - 1) / ITERATION_ROWS,
};

/** The first row of a tile that this thread copies, ... */
static __device__ __forceinline__ int32_t copy_row(void) {
  return (int32_t)(threadIdx.x / ROW_FRAGMENTS);
}

/** ... and where along each of its rows its fragment begins. */
static __device__ __forceinline__ int32_t copy_k(void) {
  return (int32_t)(threadIdx.x % ROW_FRAGMENTS) * FRAGMENT_BYTES;
}

/** One thread's share of the tiles, in registers, on its way from global to shared memory. */
typedef struct {
  int32_t row; ///< Of the first fragment of each.
  ByteFragment a[A_ITERATIONS];
  ByteFragment b[B_ITERATIONS];
} StagingRegisters;
// [types]
static_assert(TILE_K % FRAGMENT_BYTES == 0 && BLOCK_THREADS % ROW_FRAGMENTS == 0,
              "a row must be whole fragments, and an iteration whole rows");
static_assert(FRAGMENT_BYTES % ACCESS_BYTES == 0, "load_store.h has no access of this width");

// [iterator]
/** Where in global memory this thread finds each of its fragments, when k is 0. */
typedef struct {
  int32_t row;
  const int8_t *a[A_ITERATIONS];
  const int8_t *b[B_ITERATIONS];
} TileIterator;

/** Where byte `k` of a row is. A row past the matrix's last repeats the last. */
static __device__ __forceinline__ const int8_t *
byte_of_row(const int8_t *matrix, int32_t rows, int32_t leading, int32_t row, int32_t k) {
  return matrix + offset_of(coord2(min(row, rows - 1), k), leading);
}

/** The iterator of the thread that copies from `row` down, for the tile of D at `origin`. */
static __device__ __forceinline__ TileIterator tile_iterator(const Gemm *problem, Coord origin,
                                                             int32_t row) {
  TileIterator iterator;
  iterator.row = row;
#pragma unroll
  for (int i = 0; i < A_ITERATIONS; ++i) {
    const int32_t of_a = origin.at[ROW] + (i * ITERATION_ROWS + row);
    iterator.a[i] = byte_of_row(problem->a, problem->m, problem->lda, of_a, copy_k());
  }
#pragma unroll
  for (int i = 0; i < B_ITERATIONS; ++i) {
    const int32_t of_b = origin.at[COL] + (i * ITERATION_ROWS + row);
    iterator.b[i] = byte_of_row(problem->b, problem->n, problem->ldb, of_b, copy_k());
  }
  return iterator;
}
// [iterator]

// [load]
/** Global memory to registers: the tiles that begin at `k`, with `remaining` bytes left of K. */
static __device__ __forceinline__ StagingRegisters load_tiles(const TileIterator *iterator,
                                                              int32_t k, int32_t remaining) {
  const int32_t valid = remaining >= TILE_K ? FRAGMENT_BYTES : remaining - copy_k();
  StagingRegisters staged;
  staged.row = iterator->row;
#pragma unroll
  for (int i = 0; i < A_ITERATIONS; ++i) {
    staged.a[i] = load_guarded(GLOBAL, ACCESS_BYTES, iterator->a[i] + k, valid);
  }
#pragma unroll
  for (int i = 0; i < B_ITERATIONS; ++i) {
    staged.b[i] = load_guarded(GLOBAL, ACCESS_BYTES, iterator->b[i] + k, valid);
  }
  return staged;
}
// [load]
