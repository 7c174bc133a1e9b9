/** @file
 * Chapter 3's tile iterator, for elements of any width. K counts elements.
 *
 * Include a type first. Define TILE_M, TILE_N, TILE_K and BLOCK_THREADS.
 */
#pragma once

#include "chapters/03_load_store/load_store.h"
#include "library/kernels/entries.h"

static_assert(A_BITS == B_BITS, "a thread takes the same fragments of A's rows as of B's");

enum {
  ELEMENT_BYTES = A_BITS / 8,
  ROW_BYTES = TILE_K * ELEMENT_BYTES,
  ROW_FRAGMENTS = ROW_BYTES / FRAGMENT_BYTES,
  ITERATION_ROWS = BLOCK_THREADS / ROW_FRAGMENTS,
  A_ITERATIONS = (TILE_M + ITERATION_ROWS - 1) / ITERATION_ROWS,
  B_ITERATIONS = (TILE_N + ITERATION_ROWS - 1) / ITERATION_ROWS,
  ITERATIONS = A_ITERATIONS + B_ITERATIONS, ///< In each array here, A's come first.
};
static_assert(ROW_BYTES % FRAGMENT_BYTES == 0 && BLOCK_THREADS % ROW_FRAGMENTS == 0,
              "a row must be whole fragments, and an iteration whole rows");

/** In plain order, the first row of a tile that this thread copies, ... */
static __device__ __forceinline__ int32_t copy_row(void) {
  return (int32_t)(threadIdx.x / ROW_FRAGMENTS);
}

/** ... and the byte of each row at which its fragment begins. */
static __device__ __forceinline__ int32_t copy_byte(void) {
  return (int32_t)(threadIdx.x % ROW_FRAGMENTS) * FRAGMENT_BYTES;
}

/** Where in global memory this thread finds each of its fragments. */
typedef struct {
  const int8_t *at[ITERATIONS];
} TileIterator;

/** Those fragments, on their way to shared memory. */
typedef struct {
  ByteFragment at[ITERATIONS];
} StagingRegisters;

// [iterator]
/** This thread's fragment of a row, when k is 0. A row past the matrix's last repeats the last. */
static __device__ __forceinline__ const int8_t *fragment_of_row(const int8_t *matrix, int32_t rows,
                                                                int32_t leading, int32_t row) {
  return matrix + offset_of(coord2(min(row, rows - 1), copy_byte()), leading * ELEMENT_BYTES);
}
// [iterator]

/** The iterator of the thread that copies from `row` down, for the tile of D at `origin`. */
static __device__ __forceinline__ TileIterator tile_iterator(const Gemm *problem, Coord origin,
                                                             int32_t row) {
  TileIterator iterator;
#pragma unroll
  for (int i = 0; i < ITERATIONS; ++i) {
    const int32_t down = (i < A_ITERATIONS ? i : i - A_ITERATIONS) * ITERATION_ROWS + row;
    iterator.at[i] =
        i < A_ITERATIONS
            ? fragment_of_row(problem->a, problem->m, problem->lda, origin.at[ROW] + down)
            : fragment_of_row(problem->b, problem->n, problem->ldb, origin.at[COL] + down);
  }
  return iterator;
}

/** Moves it along K. */
static __device__ __forceinline__ void advance(TileIterator *iterator, int32_t k) {
#pragma unroll
  for (int i = 0; i < ITERATIONS; ++i) {
    iterator->at[i] += k * ELEMENT_BYTES;
  }
}

/** The tiles that begin `k` further on, with `remaining` elements left of K. The rest are zero. */
static __device__ __forceinline__ StagingRegisters load_tiles(const TileIterator *iterator,
                                                              int32_t k, int32_t remaining) {
  const int32_t valid =
      remaining >= TILE_K ? FRAGMENT_BYTES : remaining * ELEMENT_BYTES - copy_byte();
  StagingRegisters staged;
#pragma unroll
  for (int i = 0; i < ITERATIONS; ++i) {
    staged.at[i] = load_guarded(GLOBAL, 16, iterator->at[i] + k * ELEMENT_BYTES, valid);
  }
  return staged;
}
