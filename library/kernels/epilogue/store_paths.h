/** @file
 * How a Hopper kernel's boxes reach D: by the TMA, or where that cannot be, by the warp itself.
 *
 * Include consumer.h first.
 */
#pragma once

#include "chapters/12_tma/box_handover.h"
#include "library/kernels/epilogue/boxes.h"

enum { SUBTILES = (TILE_N + SUBTILE_COLS - 1) / SUBTILE_COLS };

// [paths]
/** How much of the epilogue there is. Scales go with the bias and ReLU. WHOLE_LAYER is for chapter
 * 18. The last is all of it, in rows that the TMA cannot store: see unaligned_rows.h.
 */
typedef enum { ALPHA_ONLY, SCALES, SCALES_AND_C, WHOLE_LAYER, UNALIGNED } EpilogueKind;

/** What the stores are compiled for. */
typedef struct {
  EpilogueKind kind;
  int size; ///< The bytes in an element of D.
} StorePath;
// [paths]

/** Whether every box of a path goes by the TMA. That leaves most registers for deferring, and it is
 * four-byte elements that need them. Groups never take such a path.
 */
static __device__ __forceinline__ bool is_all_tma(StorePath path) {
  return path.kind != SCALES_AND_C && path.size == 4 && TILE_N % SUBTILE_COLS == 0;
}

/** Whether the TMA can store D: every row, and C's, begins and ends at a multiple of 16 bytes. */
static __host__ __device__ __forceinline__ bool takes_boxes(const Batch *batch) {
  const Gemm *problem = &batch->problem;
  const int64_t elements = problem->ldc | problem->n | batch->spacing.d;
  return ((uintptr_t)problem->d | (uintptr_t)problem->c) % 16 == 0 &&
         output_bytes(problem, elements) % 16 == 0;
}

/** The least that suits a batch. A quantized layer seldom has a C, or floats for its output, so no
 * path is compiled for those alone.
 */
static __device__ __forceinline__ EpilogueKind kind_of_epilogue(const Batch *batch) {
  const Gemm *problem = &batch->problem;
  if (!takes_boxes(batch) || (IS_LAYER && (problem->c || problem->out_type == OUT_F32))) {
    return UNALIGNED;
  }
  if (IS_LAYER && (is_gated(problem) || batch->layer.zero_points || batch->layer.activation)) {
    return WHOLE_LAYER;
  }
  if (problem->c || (batch->spacing.group_rows && !is_narrow(problem))) {
    return SCALES_AND_C;
  }
  return is_plain(problem, &batch->layer) ? ALPHA_ONLY : SCALES;
}

/** What Hopper's kernels are given. */
typedef struct {
  Inputs inputs;
  TensorMap d;
} Parameters;

static inline bool map_output(TensorMap *map, const Batch *batch) {
  const Gemm *p = &batch->problem;
  const int32_t size = out_bytes(p->out_type);
  const BoxedMatrix first = {p->d, (int64_t)p->ldc * size, size, p->m, p->n, BOX_ROWS};
  const int64_t stride = batch->spacing.d * size;
  return encode_batch_map(map, stride > 0 ? (BoxedBatch){first, batch->spacing.count, stride}
                                          : (BoxedBatch){first, 1, first.pitch});
}

enum { HUGE_D_BYTES = 75 << 20 /**< Half as much again as an H100's L2. */ };

static inline bool prepare_parameters(Parameters *all, const Batch *batch, ClusterShape cluster) {
  const Gemm *p = &batch->problem;
  const double entries = batch->spacing.group_rows ? 1 : batch->spacing.count;
  all->inputs.huge_d = entries * p->m * (double)output_bytes(p, p->n) > HUGE_D_BYTES;
  return prepare_inputs(&all->inputs, batch, cluster) &&
         (!takes_boxes(batch) || map_output(&all->d, batch));
}

/** Stores the first `cols` columns of a box at `corner`, in aligned rows. A lane takes a fragment,
 * and so the warp takes four rows at a time.
 */
static __device__ __forceinline__ void
carry_aligned(int size, const Gemm *problem, const int8_t *box, Coord corner, int32_t cols) {
  const uint32_t lane = unhoisted((uint32_t)lane_index());
  const uint32_t byte = lane % 8 * FRAGMENT_BYTES;
  const Coord first = coord_add(corner, coord2((int32_t)(lane / 8), (int32_t)byte / size));
  const int32_t rows = (int32_t)byte < cols * size ? min(problem->m - corner.at[ROW], BOX_ROWS) : 0;
  int8_t *d = (int8_t *)problem->d + offset_of(first, problem->ldc) * size;
  __syncwarp();  // the box is full
#pragma unroll 1 // few registers are free
  for (int32_t row = (int32_t)(lane / 8); row < rows;
       row += 4, d += (int64_t)problem->ldc * 4 * size) {
    store_fragment(GLOBAL, 16, d, load_fragment(SHARED, 16, &box[box_offset((uint32_t)row, byte)]));
  }
}

// [send]
/** Sends off box `number` of a warp's tile at `corner`. */
static __device__ __forceinline__ void send_off(StorePath path, const Inputs *given,
                                                const TensorMap *d, const StoreBuffer *buffer,
                                                Tile tile, Coord corner, int number) {
  const Batch *batch = &given->batch;
  const Gemm problem = problem_of_tile(batch, tile);
  const int box_cols = BOX_ROW_BYTES / path.size;
  const int cols_left = TILE_N - number * box_cols;
  const Coord place = coord_add(corner, coord2(0, number * box_cols));
  const int8_t *box = buffer->boxes[number % 2];
  // The TMA stops at D's edge, but not at a tile's or a group's.
  const bool overhangs = cols_left < box_cols || (place.at[ROW] + BOX_ROWS > tile.row_end &&
                                                  tile.row_end < batch->problem.m);
  if (overhangs && !is_all_tma(path)) {
    carry_aligned(path.size, &problem, box, place, min(cols_left, problem.n - place.at[COL]));
  } else {
    proxy_fence();
    __syncwarp();
    if (lane_index() == 0) {
      const int32_t entry = batch->spacing.d > 0 ? tile.entry : 0;
      tma_store_entry(d, (BoxPlace){entry, place.at[ROW], place.at[COL]}, box, given->huge_d);
    }
  }
}
// [send]

/** The settings, less what a path cannot have, so that the compiler knows. */
static __device__ __forceinline__ OutputOp op_on_path(StorePath path, OutputOp op) {
  if (path.kind != SCALES_AND_C) {
    op.scaling.float_beta = 0;
  }
  if (path.kind != WHOLE_LAYER) {
    op.layer.zero_points = NULL;
    op.layer.activation = ACTIVATION_NONE;
  } else if (path.size == GATED_BYTES) {
    op.out_type = op.out_type == OUT_GATED_F16 ? OUT_GATED_F16 : OUT_GATED_BF16;
  } else {
    op.out_type = op.out_type == OUT_F16 ? OUT_F16 : OUT_BF16;
  }
  return op;
}

/** Starts to load what one of a warp's subtiles needs besides its accumulators. */
static __device__ __forceinline__ FusedInputs inputs_of_subtile(StorePath path, const Inputs *given,
                                                                Tile tile, int32_t warp,
                                                                int subtile) {
  if (path.kind == ALPHA_ONLY || path.kind == UNALIGNED) {
    return (FusedInputs){0};
  }
  Gemm problem = problem_of_tile(&given->batch, tile);
  const OutputOp op = op_on_path(path, given->op);
  problem.c = path.kind == SCALES_AND_C ? problem.c : NULL; // so that the compiler knows
  const int first = subtile * SUBTILE_COLS;
  return load_fused_inputs(path.size, &problem, &op,
                           coord2(tile.row + warp * BOX_ROWS, tile.col + first),
                           min(TILE_N - first, SUBTILE_COLS));
}

/** Packs a warp's columns `first` up to `end`. */
BULKY_INLINE void pack_subtile(StorePath path, int8_t *box, const Gemm *problem, const OutputOp *op,
                               const Accumulators *accumulators, const FusedInputs *inputs,
                               int first, int end) {
  const int box_cols = BOX_ROW_BYTES / path.size;
#pragma unroll
  for (int col = first; col < end; col += SQUARE_COLS) {
    const Accumulator *square = &accumulators->at[col / SQUARE_COLS * SQUARE_SHARE];
    if (path.kind == ALPHA_ONLY) {
      pack_plain(box, path.size, col % box_cols, op, square);
    } else {
      pack_fused(box, path.size, col % box_cols, problem, op, square, inputs,
                 (col - first) / SQUARE_COLS);
    }
  }
}

/** Stores one of a warp's subtiles. All of them must go, in order. */
BULKY_INLINE void store_subtile(StorePath path, const Inputs *given, const TensorMap *d,
                                StoreBuffer *buffer, Tile tile, int32_t warp,
                                const Accumulators *accumulators, const FusedInputs *inputs,
                                int subtile) {
  const Batch *batch = &given->batch;
  Gemm problem = problem_of_tile(batch, tile);
  OutputOp op = op_on_path(path, given->op);
  if (path.kind == SCALES) { // so that the compiler knows that it is not exact
    problem.out_type = OUT_F32;
  }
  const Coord corner = coord2(tile.row + warp * BOX_ROWS, tile.col);
  if (!coord_inside(corner, coord2(problem.m, problem.n))) {
    return;
  }
  const int box_cols = BOX_ROW_BYTES / path.size;
  const int first = subtile * SUBTILE_COLS;
  const int end = min(first + SUBTILE_COLS, TILE_N);
  int8_t *box = buffer->boxes[first / box_cols % 2];
  if (first % box_cols == 0) {
    await_free_box(first > 0); // the last tile may have ended in either box
  }
  // A branch for each element would have it wait for the one before. So this copy knows that there
  // is an activation, and that one that there is none.
  if (op.layer.activation != ACTIVATION_NONE && !problem.relu) {
    pack_subtile(path, box, &problem, &op, accumulators, inputs, first, end);
  } else {
    op.layer.activation = ACTIVATION_NONE;
    pack_subtile(path, box, &problem, &op, accumulators, inputs, first, end);
  }
  if (end % box_cols == 0 || end == TILE_N) {
    send_off(path, given, d, buffer, tile, corner, first / box_cols);
  }
}
