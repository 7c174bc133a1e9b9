/** @file
 * The entries of a batch: a third coordinate for the grid, which says which problem a block has.
 */
#pragma once

#include "chapters/01_coords/grid.h"
#include "common/batch.h"

/** The bytes in `count` elements of C or D. */
static __host__ __device__ __forceinline__ int64_t output_bytes(const Gemm *problem,
                                                                int64_t count) {
  const OutType type = problem->out_type;
  return type == OUT_S8 || type >= OUT_GATED_F16 ? count
         : type == OUT_F16 || type == OUT_BF16   ? 2 * count
                                                 : 4 * count;
}

/** The bytes in `count` elements of A or B, each `bits` wide. */
static __host__ __device__ __forceinline__ int64_t operand_bytes(int64_t count, int bits) {
  return bits >= 8 ? count * (bits / 8) : count / (8 / bits);
}

// [entry]
/** One entry of a batch, as a problem of its own. */
static __host__ __device__ __forceinline__ Gemm entry_of(const Gemm *first, const Spacing *spacing,
                                                         int32_t number, int a_bits, int b_bits) {
  const int32_t k = number * spacing->slice_k;
  const int64_t d_bytes = output_bytes(first, number * spacing->d);
  Gemm entry = *first;
  entry.k = spacing->slice_k > 0 ? min(spacing->slice_k, first->k - k) : first->k;
  entry.a += operand_bytes(number * spacing->a + k, a_bits);
  entry.b += operand_bytes(number * spacing->b + k, b_bits);
  entry.d = (int8_t *)first->d + d_bytes;
  entry.c = first->c ? (const int8_t *)first->c + d_bytes : NULL;
  entry.col_scale = first->col_scale ? first->col_scale + number * spacing->columns : NULL;
  entry.bias = first->bias ? first->bias + number * spacing->columns : NULL;
  return entry;
}
// [entry]

// [assignment]
/** What one block is to do. */
typedef struct {
  int32_t entry;
  Coord origin; ///< Of its tile, in that entry.
} Assignment;

/** Blocks count down each column of a grid of tiles, then across, and then through the entries. */
static __device__ __forceinline__ Assignment assignment_of(uint32_t block, Coord grid, Coord tile) {
  const uint32_t tiles = (uint32_t)coord_count(grid);
  const Coord col_row = coord_from_index(block % tiles, coord2(grid.at[COL], grid.at[ROW]));
  return (Assignment){(int32_t)(block / tiles),
                      coord_mul(coord2(col_row.at[1], col_row.at[0]), tile)};
}

static __device__ __forceinline__ Assignment assignment_of_block(Coord grid, Coord tile) {
  return assignment_of(blockIdx.x, grid, tile);
}

/** A block for each tile of each entry. */
static inline int64_t block_count(const Batch *batch, Coord tile) {
  return coord_count(tile_grid(&batch->problem, tile)) * batch->spacing.count;
}
// [assignment]
