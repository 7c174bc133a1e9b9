/** @file
 * The problem that every chapter solves, and how a kernel is described and launched.
 */
#pragma once

#include "common/base.h"

/** The element type of A and B. It is IN_S8 until chapter 16. */
typedef enum { IN_S8, IN_F32, IN_F16, IN_BF16 } InType;

/** The element type of C and D. The last two are chapter 17's. */
typedef enum { OUT_S32, OUT_F32, OUT_S8, OUT_F16, OUT_BF16 } OutType;

/** Bytes in one element of A or B. */
static inline int32_t in_bytes(InType type) {
  return type == IN_S8 ? 1 : type == IN_F32 ? 4 : 2;
}

/** Bytes in one element of C or D. */
static inline int32_t out_bytes(OutType type) {
  return type == OUT_S8 ? 1 : type == OUT_S32 || type == OUT_F32 ? 4 : 2;
}

enum { SETTINGS = 4 };

/** D = alpha·A·B + beta·C. Every pointer is a device address. */
typedef struct {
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
  int16_t setting[SETTINGS]; ///< What else a lab's task must know. The chapters use none.
} Gemm;

static_assert(sizeof(Gemm) <= 128, "nvcc reads a larger parameter in another way, in every kernel");

/** The instruction that does a kernel's multiplying, and so sets its ceiling. */
typedef enum {
  MULTIPLY_MAD,
  MULTIPLY_DP4A,
  MULTIPLY_MMA,
  MULTIPLY_WGMMA,
  MULTIPLY_FMA, ///< From here on, in floating point.
  MULTIPLY_HALF2,
  MULTIPLY_HALF_MMA,
  MULTIPLY_HALF_WGMMA,
} Multiplier;

/** The cards that have a kernel's instructions. The Makefile reads `.needs = SM_…` as well. */
typedef enum {
  SM_75,  ///< Turing and all that came after.
  SM_80,  ///< Ampere and all that came after.
  SM_90A, ///< Hopper alone.
} Architecture;

/** From chapter 14 on: see common/stack.h. */
typedef struct Stack Stack;
/** See there too. */
typedef struct Planner Planner;

/** What a kernel file exports: all that the harness needs to run it and to test its edges. */
typedef struct {
  bool (*launch)(const Gemm *problem); ///< Starts the work; false if it could not.
  int32_t tile_m, tile_n, tile_k;      ///< One block's piece of D, and its step along K.
  int32_t row_alignment;               ///< lda and ldb must be multiples of this.
  Multiplier multiplier;
  bool has_epilogue;                              ///< If not, it computes D = A·B in s32 only.
  size_t (*workspace_bytes)(const Gemm *problem); ///< NULL if it needs none.
  Architecture needs;
  int32_t stages;                           ///< The length of its ring of tiles, or 0.
  bool (*launch_stack)(const Stack *stack); ///< In place of `launch`, for many problems at once.
  const Planner *planner;                   ///< In place of `launch`, for a choice of kernels.
  InType in_type;                           ///< One that takes IN_BF16 takes IN_F16 too.
} Kernel;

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
