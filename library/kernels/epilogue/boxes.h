/** @file
 * Chapter 12's boxes, for any type and any epilogue: a warp works out its elements of D where the
 * accumulators lie, and packs them into shared memory, 16 rows of 128 bytes at a time.
 */
#pragma once

#include "chapters/09_mma_sync/accumulator_layout.h"
#include "common/isa/registers.h"
#include "common/isa/tensor_map.h"
#include "library/kernels/epilogue/output_op.h"

enum {
  BOX_ROWS = 16,
  SUBTILE_COLS = 32, ///< What a warp packs at a time. A tile's last may be half of that.
  SQUARE_COLS = 16,  ///< Every width is whole squares,
  SQUARE_SHARE = 8,  ///< in each of which a lane has two pairs in each of two rows.
};

/** One warp's way out: a box to fill while the other is sent. */
typedef struct {
  alignas(1024) int8_t boxes[2][BOX_ROWS * BOX_ROW_BYTES];
} StoreBuffer;

/** Where a byte of a row lies in a box. */
static __device__ __forceinline__ uint32_t box_offset(uint32_t row, uint32_t byte) {
  return row * BOX_ROW_BYTES + (byte ^ (row % 8 * 16));
}

/** Which of a lane's accumulators in a square is element `i` of its upper or lower row. */
static __device__ __forceinline__ int in_square(int lower, int i) {
  return i / 2 * 4 + lower * 2 + i % 2;
}

/** The sums of one of those rows. */
static __device__ __forceinline__ ByteFragment row_of_square(const Accumulator *square, int lower) {
  return fragment_of_accumulators(square[in_square(lower, 0)], square[in_square(lower, 1)],
                                  square[in_square(lower, 2)], square[in_square(lower, 3)]);
}

// [pair]
/** Writes that row's two pairs, as elements of `size` bytes, in the square at `col` of a box. */
static __device__ __forceinline__ void pack_row(int8_t *box, int size, int col, int lower,
                                                ByteFragment elements) {
  const Coord first = place_of_accumulator(0);
  const uint32_t start =
      unhoisted(box_offset((uint32_t)first.at[ROW], (uint32_t)(first.at[COL] * size)));
#pragma unroll
  for (int pair = 0; pair < 2; ++pair) {
    const uint32_t along = (uint32_t)((col + 8 * pair) * size);
    int8_t *to = &box[start ^ (along / 16 * 16)] + along % 16 + lower * 8 * BOX_ROW_BYTES;
    store_piece(SHARED, 2 * size, to - pair * 2 * size, pair * 2 * size, elements);
  }
}
// [pair]

/** Packs alpha·sum. */
static __device__ __forceinline__ void pack_plain(int8_t *box, int size, int col,
                                                  const OutputOp *op, const Accumulator *square) {
#pragma unroll
  for (int lower = 0; lower < 2; ++lower) {
    pack_row(box, size, col, lower, plain_elements(size, op, row_of_square(square, lower)));
  }
}

// [inputs]
/** All that a lane reads from global memory, for the whole epilogue of a subtile. */
typedef struct {
  float col_scale, bias; ///< Lane i has column i's, and hands them to the lanes that need them.
  int32_t col_sum;       ///< Likewise.
  RowTerms rows[2];
  ByteFragment c[SUBTILE_COLS / SQUARE_COLS][2][2]; ///< A pair in each, by square, row and pair.
} FusedInputs;

/** Starts to load them, for the first `cols` columns of the subtile that is at `corner` in D. */
static __device__ __forceinline__ FusedInputs load_fused_inputs(int size, const Gemm *problem,
                                                                const OutputOp *op, Coord corner,
                                                                int cols) {
  const int32_t col = min(corner.at[COL] + lane_index(), problem->n - 1);
  const Coord first = coord_add(corner, place_of_accumulator(0));
  FusedInputs inputs = {problem->col_scale ? problem->col_scale[col] : 1.0F,
                        problem->bias ? problem->bias[col] : 0.0F,
                        has_zero_points(op) ? op->layer.col_sums[col] : 0,
                        {row_terms(problem, op, min(first.at[ROW], problem->m - 1)),
                         row_terms(problem, op, min(first.at[ROW] + 8, problem->m - 1))},
                        {{{{{0}}}}}};
#pragma unroll
  for (int i = 0; i < SUBTILE_COLS / 4; ++i) {
    const Coord place = coord_add(first, from_first_accumulator(2 * i));
    if (problem->c && i < cols / 4 && coord_inside(place, coord2(problem->m, problem->n))) {
      const int8_t *from = (const int8_t *)problem->c + offset_of(first, problem->ldc) * size;
      load_piece(GLOBAL, 2 * size,
                 from + offset_of(from_first_accumulator(2 * i), problem->ldc) * size, 0,
                 &inputs.c[i / 4][i % 2][i / 2 % 2]);
    }
  }
  return inputs;
}
// [inputs]

/** The values of this lane's four columns of a square, from the lanes that loaded them. */
static __device__ __forceinline__ FloatFragment from_column_lanes(float mine, int square) {
  FloatFragment values;
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    const int32_t col = square * SQUARE_COLS + place_of_accumulator(in_square(0, i)).at[COL];
    values.at[i] = __shfl_sync(0xFFFFFFFF, mine, col);
  }
  return values;
}

/** Two pairs as one fragment. It waits for their loads, so it is left until they are needed. */
static __device__ __forceinline__ ByteFragment joined(int size, const ByteFragment pairs[2]) {
  const uint32_t *left = pairs[0].word;
  const uint32_t *right = pairs[1].word;
  return size == 4   ? (ByteFragment){{left[0], left[1], right[0], right[1]}}
         : size == 2 ? (ByteFragment){{left[0], right[0]}}
                     : (ByteFragment){{left[0] | right[0] << 16}};
}

// [fused]
/** Packs the whole epilogue of square `number` of a subtile. */
static __device__ __forceinline__ void pack_fused(int8_t *box, int size, int col,
                                                  const Gemm *problem, const OutputOp *op,
                                                  const Accumulator *square,
                                                  const FusedInputs *inputs, int number) {
  ColumnTerms columns = {from_column_lanes(inputs->col_scale, number),
                         from_column_lanes(inputs->bias, number), ints_fill(0)};
  if (has_zero_points(op)) {
    columns.sums =
        (ByteFragment){.floats = from_column_lanes(__int_as_float(inputs->col_sum), number)}.ints;
  }
#pragma unroll
  for (int lower = 0; lower < 2; ++lower) {
    pack_row(box, size, col, lower,
             fused_elements(size, problem, op, row_of_square(square, lower), inputs->rows[lower],
                            columns, joined(size, inputs->c[number][lower])));
  }
}
// [fused]
