/** @file
 * Layer 6, the arithmetic: alpha·sum + beta·C, on fragments of integers or of floats.
 */
#pragma once

#include "chapters/02_fragments/fragment.h"
#include "common/gemm.h"

// [parameters]
/** Alpha and beta, in the type that the output's arithmetic uses. */
typedef struct {
  bool reads_c; ///< False when beta is 0: then C may hold NaN, or not exist at all.
  int32_t int_alpha, int_beta;
  float float_alpha, float_beta;
} LinearScaling;

/** Sets the parameters from the problem. */
static __host__ __device__ __forceinline__ LinearScaling linear_scaling(const Gemm *problem) {
  const bool exact = problem->out_type == OUT_S32;
  return (LinearScaling){
      .reads_c = problem->beta != 0,
      .int_alpha = exact ? (int32_t)problem->alpha : 0,
      .int_beta = exact ? (int32_t)problem->beta : 0,
      .float_alpha = (float)problem->alpha,
      .float_beta = (float)problem->beta,
  };
}
// [parameters]

// [paths]
/** alpha·sum, exactly. */
static __device__ __forceinline__ IntFragment scale_ints(const LinearScaling *scaling,
                                                         IntFragment sums) {
  return ints_mul(ints_fill(scaling->int_alpha), sums);
}

/** alpha·sum + beta·c, exactly. */
static __device__ __forceinline__ IntFragment combine_ints(const LinearScaling *scaling,
                                                           IntFragment sums, IntFragment c) {
  return ints_mad(ints_fill(scaling->int_alpha), sums, ints_mul(ints_fill(scaling->int_beta), c));
}
// [paths]

/** (alpha·row_scale)·col_scale: what each sum is multiplied by. */
static __device__ __forceinline__ FloatFragment float_factors(const LinearScaling *scaling,
                                                              float row_scale,
                                                              FloatFragment col_scales) {
  return floats_mul(floats_fill(scaling->float_alpha * row_scale), col_scales);
}

/** factor·sum. */
static __device__ __forceinline__ FloatFragment scale_floats(FloatFragment factors,
                                                             FloatFragment sums) {
  return floats_mul(factors, sums);
}

/** factor·sum + beta·c. */
static __device__ __forceinline__ FloatFragment combine_floats(const LinearScaling *scaling,
                                                               FloatFragment factors,
                                                               FloatFragment sums,
                                                               FloatFragment c) {
  return floats_mad(factors, sums, floats_mul(floats_fill(scaling->float_beta), c));
}

/** Each integer as the nearest float. */
static __device__ __forceinline__ FloatFragment to_floats(IntFragment ints) {
  return (FloatFragment){
      {(float)ints.at[0], (float)ints.at[1], (float)ints.at[2], (float)ints.at[3]}};
}

/** The rectified linear unit: negative values become zero. */
static __device__ __forceinline__ FloatFragment relu(FloatFragment values) {
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    values.at[i] = fmaxf(values.at[i], 0.0F);
  }
  return values;
}
