/** @file
 * Chapter 18's layer: what the epilogue of a quantized type adds to chapter 6's arithmetic.
 */
#pragma once

#include "common/isa/approximate.h"
#include "common/isa/halves.h"
#include "library/kernels/epilogue/terms.h"

// [zero_point]
/** Σ (a − z)·b is Σ a·b − z·Σ b. Both are integers, so nothing is rounded. */
static __device__ __forceinline__ ByteFragment less_zero_point(ByteFragment accumulators,
                                                               RowTerms row, ColumnTerms columns) {
  const IntFragment excess = ints_mul(ints_fill(row.zero_point), columns.sums);
  return (ByteFragment){.ints = ints_sub(accumulators.ints, excess)};
}
// [zero_point]

// [activation]
/** SiLU is x·σ(x), and GELU is x·σ(1.596·x + 0.07135·x³), where σ(t) = 1 / (1 + e^−t). */
static __device__ __forceinline__ FloatFragment activated(const OutputOp *op,
                                                          FloatFragment values) {
  const bool gelu = op->layer.activation == ACTIVATION_GELU;
  const float linear = gelu ? -2.30220819F : -1.44269504F; // each times −log₂ e
  const float cubic = gelu ? -0.102943240F : 0.0F;
  const bool gated = op->out_type >= OUT_GATED_F16;
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    if (op->layer.activation != ACTIVATION_NONE && (i % 2 == 0 || !gated)) {
      const float x = values.at[i];
      values.at[i] = x * quick_reciprocal(1 + quick_exp2(x * fmaf(cubic * x, x, linear)));
    }
  }
  return values;
}
// [activation]

enum { NARROW_BYTES = 2, GATED_BYTES = 1 /**< For each column of sums. */ };

/** Whether C and D hold halves, ... */
static __host__ __device__ __forceinline__ bool is_narrow(const Gemm *problem) {
  return problem->out_type == OUT_F16 || problem->out_type == OUT_BF16;
}

/** ... and whether D holds one for every two columns. */
static __host__ __device__ __forceinline__ bool is_gated(const Gemm *problem) {
  return problem->out_type >= OUT_GATED_F16;
}

/** A fragment's first four halves, as floats. */
static __device__ __forceinline__ FloatFragment widened(const OutputOp *op, ByteFragment c) {
  FloatFragment values;
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    values.at[i] = op->out_type == OUT_F16 ? half_at(HALF_F16, c.word[i / 2], i % 2)
                                           : half_at(HALF_BF16, c.word[i / 2], i % 2);
  }
  return values;
}

// [narrow]
static __device__ __forceinline__ uint32_t round_pair(const OutputOp *op, float low, float high) {
  return op->out_type == OUT_F16 || op->out_type == OUT_GATED_F16
             ? round_to_halves(HALF_F16, low, high)
             : round_to_halves(HALF_BF16, low, high);
}

/** Four columns, as four halves; or as two, if each even one is the gate of its neighbour. */
static __device__ __forceinline__ ByteFragment narrowed(int size, const OutputOp *op,
                                                        FloatFragment values) {
  const float *y = values.at;
  return size == GATED_BYTES
             ? (ByteFragment){{round_pair(op, y[0] * y[1], y[2] * y[3])}}
             : (ByteFragment){{round_pair(op, y[0], y[1]), round_pair(op, y[2], y[3])}};
}
// [narrow]
