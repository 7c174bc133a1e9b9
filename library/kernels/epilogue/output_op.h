/** @file
 * The epilogue's arithmetic, for every type: from four accumulators to four elements of D.
 *
 * Include a type first. If it defines no NARROW_OUT, its only output is of four bytes.
 */
#pragma once

#include "chapters/06_epilogue/linear_scaling.h"
#include "chapters/06_epilogue/output_vector.h"

/** Whether D holds exact integers. Every other output goes by way of floats. */
static __host__ __device__ __forceinline__ bool is_exact(const Gemm *problem) {
  return NATIVE_OUT == OUT_S32 && problem->out_type == OUT_S32;
}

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
#else
enum { NARROW_BYTES = 4 };
#define is_narrow(problem) false
#define widen(c) ((c).floats)
#define narrow(values) ((ByteFragment){.floats = (values)})
#endif

/** A row's scale, or 1. */
static __device__ __forceinline__ float row_scale_of(const Gemm *problem, int32_t row) {
  return problem->row_scale ? problem->row_scale[row] : 1.0F;
}

/** The steps that follow the linear combination: the bias, and then ReLU. */
static __device__ __forceinline__ FloatFragment activate(const Gemm *problem,
                                                         FloatFragment combined,
                                                         FloatFragment biases) {
  const FloatFragment biased = floats_add(combined, biases);
  return problem->relu ? relu(biased) : biased;
}

/** Whether D is alpha·sum alone, in the accumulator's own type or the narrow one. */
static __host__ __device__ __forceinline__ bool is_plain(const Gemm *problem) {
  return problem->beta == 0 && !problem->row_scale && !problem->col_scale && !problem->bias &&
         !problem->relu && (problem->out_type == NATIVE_OUT || is_narrow(problem));
}

/** Four such elements, of `size` bytes. */
static __device__ __forceinline__ ByteFragment plain_elements(int size,
                                                              const LinearScaling *scaling,
                                                              ByteFragment accumulators) {
  if (size == 4 && NATIVE_OUT == OUT_S32) {
    return (ByteFragment){.ints = scale_ints(scaling, accumulators.ints)};
  }
  const FloatFragment d =
      scale_floats(floats_fill(scaling->float_alpha), accumulator_values(accumulators));
  return size == 4 ? (ByteFragment){.floats = d} : narrow(d);
}

// [fused]
/** Four elements of one row, of `size` bytes, after the whole epilogue. `c` is 0 if beta is. */
static __device__ __forceinline__ ByteFragment fused_elements(
    int size, const Gemm *problem, const LinearScaling *scaling, ByteFragment accumulators,
    float row_scale, FloatFragment col_scales, FloatFragment biases, ByteFragment c) {
  if (size == 4 && is_exact(problem)) {
    return (ByteFragment){.ints = combine_ints(scaling, accumulators.ints, c.ints)};
  }
  const FloatFragment factors = float_factors(scaling, row_scale, col_scales);
  const FloatFragment combined = combine_floats(scaling, factors, accumulator_values(accumulators),
                                                size == 4 ? c.floats : widen(c));
  const FloatFragment d = activate(problem, combined, biases);
  return size == 4 ? (ByteFragment){.floats = d} : narrow(d);
}
// [fused]

/** A vector of C, as floats. */
static __device__ __forceinline__ FloatFragment load_c(const Gemm *problem, OutputVector vector) {
  return is_narrow(problem) ? widen(load_vector(problem->c, vector, NARROW_BYTES))
                            : load_vector(problem->c, vector, 4).floats;
}

/** Turns the sums of element `first` and its three right-hand neighbours into D, with guards. */
static __device__ __forceinline__ void finish_vector(const Gemm *problem,
                                                     const LinearScaling *scaling, Coord first,
                                                     ByteFragment accumulators) {
  if (!coord_inside(first, coord2(problem->m, problem->n))) {
    return;
  }
  const OutputVector vector = vector_at(problem, first, problem->ldc);
  if (is_exact(problem)) {
    const IntFragment d = scaling->reads_c ? combine_ints(scaling, accumulators.ints,
                                                          load_vector(problem->c, vector, 4).ints)
                                           : scale_ints(scaling, accumulators.ints);
    store_vector(problem->d, vector, 4, (ByteFragment){.ints = d});
    return;
  }
  const FloatFragment factors = float_factors(scaling, row_scale_of(problem, first.at[ROW]),
                                              column_values(problem->col_scale, vector, 1.0F));
  const FloatFragment values = accumulator_values(accumulators);
  const FloatFragment combined =
      scaling->reads_c ? combine_floats(scaling, factors, values, load_c(problem, vector))
                       : scale_floats(factors, values);
  const FloatFragment d = activate(problem, combined, column_values(problem->bias, vector, 0.0F));
  if (is_narrow(problem)) {
    store_vector(problem->d, vector, NARROW_BYTES, narrow(d));
  } else {
    store_vector(problem->d, vector, 4, (ByteFragment){.floats = d});
  }
}
