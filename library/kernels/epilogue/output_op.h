/** @file
 * The epilogue's arithmetic, for every type: from four accumulators to four elements of D.
 *
 * Include a type first. If it defines no NARROW_OUT, its only output is of four bytes; but a
 * QUANTIZED_LAYER has those of layer_op.h.
 */
#pragma once

#include "library/kernels/epilogue/terms.h"

#ifdef QUANTIZED_LAYER
#include "library/kernels/epilogue/layer_op.h"
enum { IS_LAYER = true };
#else
enum { IS_LAYER = false, GATED_BYTES = 1 };
#define is_gated(problem) false
#define less_zero_point(accumulators, row, columns) (accumulators)
#define activated(op, values) (values)
#endif

#ifdef NARROW_OUT
/** Whether C and D hold elements of NARROW_BYTES. */
static __host__ __device__ __forceinline__ bool is_narrow(const Gemm *problem) {
  return problem->out_type == NARROW_OUT;
}

/** Four floats, rounded into a fragment's first four narrow elements. */
static __device__ __forceinline__ ByteFragment narrow(FloatFragment values) {
  const uint32_t low = narrow_pair(values.at[0], values.at[1]);
  const uint32_t high = narrow_pair(values.at[2], values.at[3]);
  return NARROW_BYTES == 1 ? (ByteFragment){{low | high << 16}} : (ByteFragment){{low, high}};
}
#define widened(op, c) widen(c)
#define narrowed(size, op, values) narrow(values)
#elif !defined(QUANTIZED_LAYER)
enum { NARROW_BYTES = 4 };
#define is_narrow(problem) false
#define widened(op, c) ((c).floats)
#define narrowed(size, op, values) ((ByteFragment){.floats = (values)})
#endif

/** Whether D holds exact integers. Every other output goes by way of floats. */
static __host__ __device__ __forceinline__ bool is_exact(const Gemm *problem) {
  return !IS_LAYER && NATIVE_OUT == OUT_S32 && problem->out_type == OUT_S32;
}

/** Whether D is alpha·sum alone, in the accumulator's own type or the narrow one. */
static __host__ __device__ __forceinline__ bool is_plain(const Gemm *problem,
                                                         const QuantizedLayer *layer) {
  return problem->beta == 0 && !problem->row_scale && !problem->col_scale && !problem->bias &&
         !problem->relu && (problem->out_type == NATIVE_OUT || is_narrow(problem)) &&
         !(IS_LAYER && (layer->zero_points || layer->activation != ACTIVATION_NONE));
}

/** Four such elements, of `size` bytes. */
static __device__ __forceinline__ ByteFragment plain_elements(int size, const OutputOp *op,
                                                              ByteFragment accumulators) {
  if (size == 4 && NATIVE_OUT == OUT_S32) {
    return (ByteFragment){.ints = scale_ints(&op->scaling, accumulators.ints)};
  }
  const FloatFragment d =
      scale_floats(floats_fill(op->scaling.float_alpha), accumulator_values(accumulators));
  return size == 4 ? (ByteFragment){.floats = d} : narrowed(size, op, d);
}

// [fused]
/** Four results of one row, after the whole epilogue. `c` is 0 if beta is. */
static __device__ __forceinline__ FloatFragment fused_values(const Gemm *problem,
                                                             const OutputOp *op,
                                                             ByteFragment accumulators,
                                                             RowTerms row, ColumnTerms columns,
                                                             FloatFragment c) {
  const FloatFragment sums = accumulator_values(less_zero_point(accumulators, row, columns));
  const FloatFragment factors = float_factors(&op->scaling, row.scale, columns.scales);
  const FloatFragment biased =
      floats_add(combine_floats(&op->scaling, factors, sums, c), columns.biases);
  return problem->relu ? relu(biased) : activated(op, biased);
}
// [fused]

/** The same as elements of D, of `size` bytes. */
static __device__ __forceinline__ ByteFragment fused_elements(int size, const Gemm *problem,
                                                              const OutputOp *op,
                                                              ByteFragment accumulators,
                                                              RowTerms row, ColumnTerms columns,
                                                              ByteFragment c) {
  if (size == 4 && is_exact(problem)) {
    return (ByteFragment){.ints = combine_ints(&op->scaling, accumulators.ints, c.ints)};
  }
  const FloatFragment d =
      fused_values(problem, op, accumulators, row, columns, size == 4 ? c.floats : widened(op, c));
  return size == 4 ? (ByteFragment){.floats = d} : narrowed(size, op, d);
}

/** A vector of C, as floats. */
static __device__ __forceinline__ FloatFragment load_c(const Gemm *problem, const OutputOp *op,
                                                       OutputVector vector) {
  return !op->scaling.reads_c ? floats_fill(0)
         : is_narrow(problem) ? widened(op, load_vector(problem->c, vector, NARROW_BYTES))
                              : load_vector(problem->c, vector, 4).floats;
}

/** Turns the sums of element `first` and its three right-hand neighbours into D, with guards. */
static __device__ __forceinline__ void finish_vector(const Gemm *problem, const OutputOp *op,
                                                     Coord first, ByteFragment accumulators) {
  if (!coord_inside(first, coord2(problem->m, problem->n))) {
    return;
  }
  const OutputVector vector = vector_at(problem, first, problem->ldc);
  if (is_exact(problem)) {
    const IntFragment d =
        op->scaling.reads_c
            ? combine_ints(&op->scaling, accumulators.ints, load_vector(problem->c, vector, 4).ints)
            : scale_ints(&op->scaling, accumulators.ints);
    store_vector(problem->d, vector, 4, (ByteFragment){.ints = d});
    return;
  }
  const FloatFragment d =
      fused_values(problem, op, accumulators, row_terms(problem, op, first.at[ROW]),
                   column_terms(problem, op, vector), load_c(problem, op, vector));
  if (is_gated(problem)) {
    store_vector(problem->d, vector, GATED_BYTES, narrowed(GATED_BYTES, op, d));
  } else if (is_narrow(problem)) {
    store_vector(problem->d, vector, NARROW_BYTES, narrowed(NARROW_BYTES, op, d));
  } else {
    store_vector(problem->d, vector, 4, (ByteFragment){.floats = d});
  }
}
