/** @file
 * Chapter 12's boxes, for any type: a warp's results, laid out in shared memory for the TMA.
 */
#pragma once

#include "chapters/12_tma/box_handover.h"
#include "library/kernels/epilogue/mma_subtiles.h"

/** One warp's way out: a box to fill while the other is sent, or else a subtile. */
typedef union {
  alignas(1024) int8_t boxes[2][MMA_M * BOX_ROW_BYTES];
  Subtile subtile;
} StoreBuffer;

/** Where a byte of a row lies in a box. */
static __device__ __forceinline__ uint32_t box_offset(uint32_t row, uint32_t byte) {
  return row * BOX_ROW_BYTES + (byte ^ (row % 8 * 16));
}

// [pair]
/** Writes alpha·sum for two neighbours, as elements of `size` bytes. */
static __device__ __forceinline__ void pack_pair(int8_t *to, int size, const LinearScaling *scaling,
                                                 const Accumulator accumulators[2]) {
  if (size == 4) {
    *(uint2 *)to =
        make_uint2(scaled_bits(scaling, accumulators[0]), scaled_bits(scaling, accumulators[1]));
    return;
  }
  const uint32_t pair = narrow_pair(scaling->float_alpha * accumulator_value(accumulators[0]),
                                    scaling->float_alpha * accumulator_value(accumulators[1]));
  if (size == 2) {
    *(uint32_t *)to = pair;
  } else {
    *(uint16_t *)to = (uint16_t)pair;
  }
}
// [pair]

/** The same for a warp's subtile `number`, into a box from `col` on. */
static __device__ __forceinline__ void pack_box(int8_t *box, int size, int col,
                                                const LinearScaling *scaling,
                                                const Accumulators *accumulators, int number) {
  const Coord first = place_of_accumulator(0);
  const uint32_t start = box_offset((uint32_t)first.at[ROW], (uint32_t)(first.at[COL] * size));
#pragma unroll
  for (int i = 0; i < SUBTILE_SHARE; i += 2) {
    const Coord apart = from_first_accumulator(i);
    const uint32_t along = (uint32_t)((col + apart.at[COL]) * size);
    int8_t *to = &box[start ^ (along / 16 * 16)] + along % 16 + apart.at[ROW] * BOX_ROW_BYTES;
    pack_pair(to, size, scaling, &accumulators->at[0][number * SUBTILE_SHARE + i]);
  }
}

/** Has the TMA store a warp's subtiles `first` up to `end`. All of its tile must go, in order. */
static __device__ __forceinline__ void store_boxes(int size, const Gemm *problem,
                                                   const TensorMap *d, StoreBuffer *buffer,
                                                   Coord corner, const Accumulators *accumulators,
                                                   int first, int end) {
  const LinearScaling scaling = linear_scaling(problem);
  const int box_cols = BOX_ROW_BYTES / size;
  const int boxes = WARP_N / box_cols;
#pragma unroll
  for (int subtile = first; subtile < end; ++subtile) {
    const int number = subtile * SUBTILE_COLS / box_cols;
    const int col = subtile * SUBTILE_COLS % box_cols;
    int8_t *box = buffer->boxes[number % 2];
    if (col == 0) {
      await_free_box(number > 0 || boxes % 2 == 0); // else it was the last tile's last box too
    }
    pack_box(box, size, col, &scaling, accumulators, subtile);
    if (col + SUBTILE_COLS == box_cols) {
      send_box(d, coord_add(corner, coord2(0, number * box_cols)), box);
    }
  }
}
