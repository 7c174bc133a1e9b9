/** @file
 * Plain s32 in rows that are not aligned. The TMA cannot take its boxes, so each warp carries them
 * out itself.
 */
#pragma once

#include "library/kernels/epilogue/boxes.h"

enum {
  SECTOR_WORDS = 8,
  PARKED_SUBTILES = 2, ///< The first of a tile wait in the two boxes, and not in registers.
};

// [carry]
/** Does for a warp's subtile what send_box() has the TMA do. A lane takes a column.
 *
 * Each row steps back into the box before, to where a sector begins: two stores that share a sector
 * cost far more than one that fills it. So the last columns go out as subtile ROW_SUBTILES.
 */
static __device__ __forceinline__ void carry_box(const Gemm *problem, const StoreBuffer *buffer,
                                                 Coord corner, int subtile) {
  const int32_t rows = min(problem->m - corner.at[ROW], SUBTILE_ROWS);
  const uint32_t cols = (uint32_t)max(min(problem->n - corner.at[COL], WARP_N), 0);
  uint32_t *d = (uint32_t *)problem->d + offset_of(corner, problem->ldc);
  __syncwarp();  // the box is full
#pragma unroll 2 // few registers are free
  for (int32_t row = 0; row < 8; ++row, d += problem->ldc) {
    const uint32_t back = (uint32_t)(uintptr_t)d / 4 % SECTOR_WORDS; // and so for row + 8
    const uint32_t col = (uint32_t)(subtile * SUBTILE_COLS + lane_index()) - back; // huge, if < 0
    const int8_t *box = buffer->boxes[col / SUBTILE_COLS % 2];
    const int8_t *from = &box[box_offset((uint32_t)row, 4 * (col % SUBTILE_COLS))];
    const uint32_t upper = *(const uint32_t *)from;
    const uint32_t lower = *(const uint32_t *)(from + 8 * BOX_ROW_BYTES);
    if (col < cols && row < rows) {
      d[col] = upper;
    }
    if (col < cols && row + 8 < rows) {
      d[8 * (int64_t)problem->ldc + col] = lower;
    }
  }
}
// [carry]

/** store_boxes(), without the TMA. Nothing is stored between one tile and the next. */
static __device__ __forceinline__ void store_unaligned(const Gemm *problem, StoreBuffer *buffer,
                                                       Coord corner,
                                                       const Accumulators *accumulators, int first,
                                                       int end) {
  const LinearScaling scaling = linear_scaling(problem);
#pragma unroll
  for (int subtile = first; subtile < end; ++subtile) {
    if (subtile == PARKED_SUBTILES) {
      carry_box(problem, buffer, corner, 0);
      carry_box(problem, buffer, corner, 1);
    }
    __syncwarp(); // the box is empty
    pack_box(buffer->boxes[subtile % 2], 4, 0, &scaling, accumulators, subtile);
    if (subtile >= PARKED_SUBTILES) {
      carry_box(problem, buffer, corner, subtile);
    }
    if (subtile == ROW_SUBTILES - 1) {
      carry_box(problem, buffer, corner, ROW_SUBTILES);
    }
  }
}
