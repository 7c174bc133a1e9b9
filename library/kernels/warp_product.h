/** @file
 * Chapter 9's swizzled tiles and outer product, for any type that has an mma().
 */
#pragma once

#include "common/isa/ldmatrix.h"

enum { WARP_M = TILE_M > 64 ? 64 : 32, WARP_N = 64 };

#include "library/kernels/warp_tile.h"

enum { BLOCK_THREADS = MMA_WARPS * WARP_THREADS, MMA_BYTES = 32 /**< Along K, for every type. */ };

#include "library/kernels/tile_iterator.h"

static_assert(ROW_BYTES == 64 || ROW_BYTES == 128, "rows must divide the banks");
static_assert(ITERATION_ROWS % 16 == 0 && TILE_M % ITERATION_ROWS == 0 &&
                  TILE_N % ITERATION_ROWS == 0,
              "a tile must be whole iterations, and an iteration whole repeats of the swizzle");

/** One step along K: the rows of A, and then the columns of B. */
typedef struct {
  alignas(128) int8_t rows[(TILE_M + TILE_N) * ROW_BYTES];
} Tiles;

/** Where a byte of a row lies. The order of the fragments changes with each lap of the banks. */
static __device__ __forceinline__ uint32_t swizzled(uint32_t row, uint32_t byte) {
  return row * ROW_BYTES + (byte ^ (row / (128 / ROW_BYTES) % ROW_FRAGMENTS * 16));
}

/** Where this thread's fragment `i` belongs. */
static __device__ __forceinline__ int8_t *fragment_in(Tiles *tiles, int i) {
  const uint32_t first = swizzled((uint32_t)copy_row(), (uint32_t)copy_byte());
  return &tiles->rows[first + (uint32_t)(i * ITERATION_ROWS * ROW_BYTES)];
}

/** Registers to shared memory. */
static __device__ __forceinline__ void store_tiles(Tiles *tiles, const StagingRegisters *staged) {
#pragma unroll
  for (int i = 0; i < ITERATIONS; ++i) {
    store_fragment(SHARED, 16, fragment_in(tiles, i), staged->at[i]);
  }
}

/** One lane's share of MMA_BYTES along K, for all of its warp's rows and columns. */
typedef struct {
  uint32_t a[MMA_ROWS][4];
  uint32_t b[WARP_N / 4];
} WarpOperands;

/** ldmatrix, where this lane's matrix is in half `down` of 16 rows, and half `along` of the bytes.
 */
static __device__ __forceinline__ void load_matrices(uint32_t word[4], const int8_t *rows,
                                                     uint32_t down, uint32_t along, int byte) {
  const uint32_t in_matrix = swizzled(threadIdx.x % 8, along * 16) ^ (uint32_t)byte;
  ldmatrix_x4(word, &rows[down * 8 * ROW_BYTES + in_matrix]);
}

/** Shared memory to registers, from `byte` of each row on. */
static __device__ __forceinline__ WarpOperands load_operands(const Tiles *tiles, int byte) {
  const Coord corner = corner_of_warp(threadIdx.x / WARP_THREADS);
  const int8_t *a = &tiles->rows[corner.at[ROW] * ROW_BYTES];
  const int8_t *b = &tiles->rows[(TILE_M + corner.at[COL]) * ROW_BYTES];
  const uint32_t matrix = threadIdx.x % WARP_THREADS / 8;
  WarpOperands operands;
#pragma unroll
  for (int col = 0; col < WARP_N; col += 16) {
    load_matrices(&operands.b[col / 4], &b[col * ROW_BYTES], matrix / 2, matrix % 2, byte);
  }
#pragma unroll
  for (int row = 0; row < MMA_ROWS; ++row) {
    load_matrices(operands.a[row], &a[row * MMA_M * ROW_BYTES], matrix % 2, matrix / 2, byte);
  }
  return operands;
}

/** Each 16 rows of A meet each 8 columns of B. */
static __device__ __forceinline__ void warp_mma(Accumulators *accumulators,
                                                const WarpOperands *operands) {
#pragma unroll
  for (int row = 0; row < MMA_ROWS; ++row) {
#pragma unroll
    for (int col = 0; col < WARP_N; col += 8) {
      mma(&accumulators->at[row][col / 2], operands->a[row], &operands->b[col / 4]);
    }
  }
}
