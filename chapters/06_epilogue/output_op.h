/** @file
 * Layer 6, the output operation: from four neighbouring accumulators to four elements of D.
 */
#pragma once

#include "chapters/06_epilogue/linear_scaling.h"
#include "chapters/06_epilogue/output_vector.h"
#include "common/isa/convert.h"

/** A fragment's first four bytes, as floats. */
static __device__ __forceinline__ FloatFragment from_bytes(ByteFragment c) {
  return to_floats((IntFragment){{byte_at(c, 0), byte_at(c, 1), byte_at(c, 2), byte_at(c, 3)}});
}

/** Four floats, rounded into a fragment's first four bytes. */
static __device__ __forceinline__ ByteFragment to_bytes(FloatFragment values) {
  ByteFragment bytes = {{0}};
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    put_byte(&bytes, i, round_to_s8(values.at[i]));
  }
  return bytes;
}

/** A vector of C as floats, whether C holds floats or bytes. */
static __device__ __forceinline__ FloatFragment load_c_as_floats(const Gemm *problem,
                                                                 OutputVector vector) {
  if (problem->out_type == OUT_F32) {
    return load_vector(problem->c, vector, 4).floats;
  }
  return from_bytes(load_vector(problem->c, vector, 1));
}

// [floats]
/** The whole epilogue in floating point: scales, C, bias, ReLU. */
static __device__ __forceinline__ FloatFragment float_results(const Gemm *problem,
                                                              const LinearScaling *scaling,
                                                              OutputVector vector,
                                                              FloatFragment accumulators) {
  const float row_scale = problem->row_scale ? problem->row_scale[vector.first.at[ROW]] : 1.0F;
  const FloatFragment factors =
      float_factors(scaling, row_scale, column_values(problem->col_scale, vector, 1.0F));
  const FloatFragment scaled = scaling->reads_c ? combine_floats(scaling, factors, accumulators,
                                                                 load_c_as_floats(problem, vector))
                                                : scale_floats(factors, accumulators);
  const FloatFragment biased = floats_add(scaled, column_values(problem->bias, vector, 0.0F));
  return problem->relu ? relu(biased) : biased;
}
// [floats]

// [finish]
/** Turns the sums of element `first` and its three right-hand neighbours into D. */
static __device__ __forceinline__ void finish_vector(const Gemm *problem,
                                                     const LinearScaling *scaling, Coord first,
                                                     IntFragment accumulators) {
  if (!coord_inside(first, coord2(problem->m, problem->n))) {
    return;
  }
  const OutputVector vector = vector_at(problem, first, problem->ldc);

  if (problem->out_type == OUT_S32) {
    const IntFragment d = scaling->reads_c ? combine_ints(scaling, accumulators,
                                                          load_vector(problem->c, vector, 4).ints)
                                           : scale_ints(scaling, accumulators);
    store_vector(problem->d, vector, 4, (ByteFragment){.ints = d});
    return;
  }
  const FloatFragment d = float_results(problem, scaling, vector, to_floats(accumulators));
  if (problem->out_type == OUT_F32) {
    store_vector(problem->d, vector, 4, (ByteFragment){.floats = d});
  } else {
    store_vector(problem->d, vector, 1, to_bytes(d));
  }
}
// [finish]
