/** @file
 * The problem that every chapter solves, and how a kernel is launched on it.
 */
#pragma once

#include "common/kernel.h"

enum { SETTINGS = 4 };

/** D = alpha·A·B + beta·C. Every pointer is a device address. */
typedef struct Gemm {
  // [operands]
  int32_t m, n, k;
  const int8_t *a; ///< A(row, i) is `a[row * lda + i]`: M rows of K bytes.
  const int8_t *b; ///< B(i, col) is `b[col * ldb + i]`: N columns of K bytes.
  void *d;         ///< D(row, col) is element `row * ldc + col`.
  int32_t lda, ldb, ldc;
  // [operands]

  // [epilogue]
  OutType out_type;
  double alpha, beta;     ///< A double holds any int32_t, and any float, exactly.
  const void *c;          ///< Laid out like D. Never read when beta is 0.
  const float *row_scale; ///< M factors, or NULL.
  const float *col_scale; ///< N factors, or NULL.
  const float *bias;      ///< N terms, or NULL.
  bool relu;
  // [epilogue]

  void *workspace;           ///< Scratch memory, for a kernel that asks for some.
  int16_t setting[SETTINGS]; ///< Spare, for a problem that is more than a GEMM.
} Gemm;

static_assert(sizeof(Gemm) <= 128, "nvcc reads a larger parameter in another way, in every kernel");

/** A `__global__` function. */
typedef void (*KernelFunction)(Gemm problem);

/** Runs `function` once for each of `threads` threads in each of `blocks` blocks.
 *
 * This is CUDA C++'s `function<<<blocks, threads, shared_bytes>>>(*problem)`, with its errors
 * checked. On failure it prints the cause and returns false. Zero blocks do nothing.
 */
EXPORTED bool launch_kernel(KernelFunction function, int64_t blocks, int32_t threads,
                            size_t shared_bytes, const Gemm *problem);

/** CUDA's: three sizes, as in `(dim3){16, 16, 1}`. */
struct dim3;

/** The same, in up to three dimensions. C leaves a size that is not given as 0, so that counts as 1
 * for the block's y and z, and for the grid's z.
 */
EXPORTED bool launch_kernel_3d(KernelFunction function, struct dim3 grid, struct dim3 block,
                               size_t shared_bytes, const Gemm *problem);

/** How many blocks run at once, if each takes a whole multiprocessor. */
EXPORTED int32_t resident_blocks(void);
