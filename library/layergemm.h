/** @file
 * layergemm: matrix multiplication on an NVIDIA GPU, for any shape and layout: exact on 8-bit
 * integers, and also on floats of 32 and 16 bits.
 *
 *     D = alpha·A·B + beta·C        A is M × K, B is K × N, and C and D are M × N, row-major
 *
 * No function exits, prints, allocates memory on the device or waits for it. Any of them may be
 * called from several threads at once, and while a stream is being captured into a graph. They use
 * the calling thread's current device.
 */
#ifndef LAYERGEMM_H
#define LAYERGEMM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How a call ended. layergemm_message() puts it in words. Later releases may add more. */
typedef enum {
  LAYERGEMM_OK = 0,
  LAYERGEMM_NULL_POINTER = 1,
  LAYERGEMM_BAD_SIZE = 2,
  LAYERGEMM_BAD_CHOICE = 3,
  LAYERGEMM_BAD_LEADING_DIMENSION = 4,
  LAYERGEMM_BAD_STRIDE = 5,
  LAYERGEMM_MISALIGNED = 6,
  LAYERGEMM_BAD_FACTOR = 7,
  LAYERGEMM_BAD_EPILOGUE = 8,
  LAYERGEMM_SMALL_WORKSPACE = 9,
  LAYERGEMM_NO_GPU = 10,
  LAYERGEMM_LAUNCH_FAILED = 11, /**< The only one after which D may have changed. */
  LAYERGEMM_BAD_OPTIONS = 12
} LayergemmStatus;

/** A, and then B: row-major or column-major. RC is the quickest; RR is how C and NumPy keep arrays.
 */
typedef enum {
  LAYERGEMM_RC = 0,
  LAYERGEMM_RR = 1,
  LAYERGEMM_CC = 2,
  LAYERGEMM_CR = 3
} LayergemmLayout;

/** The types of elements. */
typedef enum {
  LAYERGEMM_S8 = 0,
  LAYERGEMM_U8 = 1,
  LAYERGEMM_S32 = 2,
  LAYERGEMM_F32 = 3,
  LAYERGEMM_F16 = 4,
  LAYERGEMM_BF16 = 5
} LayergemmType;

// [problem]
/** One problem, or a batch of them. Every pointer is a device address. */
typedef struct {
  int64_t m, n, k;
  int64_t batch;         /**< How many products. */
  const void *a, *b;     /**< At any multiple of an element's size. */
  const void *c;         /**< Laid out like D, and may be D. Never read when beta is 0. */
  void *d;               /**< Must overlap no input but C. */
  int64_t lda, ldb, ldc; /**< Elements from one row to the next; or column, if column-major. */
  int64_t stride_a, stride_b, stride_c; /**< From one of a batch to the next. 0 repeats A or B. */
  int32_t layout;                       /**< A LayergemmLayout. */
  int32_t a_type;                       /**< S8 or U8, with B in S8; or a float, for both. */
  int32_t out_type;                     /**< For C and D. From bytes: S32, F32 or S8. */
  int32_t relu;                         /**< Not 0, to replace negative results with zero. */
  double alpha, beta;                   /**< Integers, for S32. */
  const float *row_scale;               /**< M factors, or NULL. A batch shares these three. */
  const float *col_scale;               /**< N factors, or NULL. */
  const float *bias;                    /**< N terms, or NULL. */
} LayergemmProblem;
// [problem]

// [functions]
/** Begin with this: one product, S8 in and S32 out, with alpha 1, no padding, and no pointers. */
LayergemmProblem layergemm_problem(LayergemmLayout layout, int64_t m, int64_t n, int64_t k);

/** Sets `*bytes` to the workspace that the problem needs, which may be 0. That depends on the
 * GPU, and on whether `a` and `b` are multiples of 16, as NULL is. No pointer need be set yet.
 */
LayergemmStatus layergemm_workspace_bytes(const LayergemmProblem *problem, size_t *bytes);

/** Puts the work on `stream`, a `cudaStream_t`, and returns. The workspace is device memory at any
 * address. What it holds does not matter, but nothing else may use it until the work is done.
 */
LayergemmStatus layergemm_multiply(const LayergemmProblem *problem, void *workspace,
                                   size_t workspace_bytes, void *stream);

/** What a status means. For NO_GPU and LAUNCH_FAILED, that is the cause of this thread's last one,
 * and it lasts until the thread's next call.
 */
const char *layergemm_message(LayergemmStatus status);
// [functions]

// [floats]
/** layergemm_workspace_bytes(), for the two functions below. */
LayergemmStatus layergemm_float_workspace_bytes(const LayergemmProblem *problem, size_t *bytes);

/** layergemm_multiply(), for `a_type` and `out_type` F32. Every bit counts: it never uses TF32. */
LayergemmStatus layergemm_multiply_fp32(const LayergemmProblem *problem, void *workspace,
                                        size_t workspace_bytes, void *stream);

/** The same for `a_type` F16 or BF16, with accumulators in F32. `out_type` is `a_type`, or F32. */
LayergemmStatus layergemm_multiply_half(const LayergemmProblem *problem, void *workspace,
                                        size_t workspace_bytes, void *stream);
// [floats]

// [options]
/** What LayergemmProblem has no room for. Later releases may add fields at the end. */
typedef struct {
  size_t size; /**< `sizeof(LayergemmOptions)`. Zero the rest, and set what you need. */
  /** If not NULL, a grouped GEMM: `batch` counts, on the device. Group i is the next
   * `group_rows[i]` of the M rows of A, C, D and `row_scale`, times the batch's B number i.
   *
   * The counts are read when the work runs. One below 0 counts as 0, rows past M are dropped, and
   * rows of D past the last group are left alone. `stride_a` and `stride_c` are not used.
   */
  const int32_t *group_rows;
  int64_t stride_columns; /**< Of `col_scale` and `bias`, in a batch or groups. 0 shares them. */
} LayergemmOptions;

/** layergemm_workspace_bytes(), for the function below. Of `group_rows`, it matters only whether it
 * is NULL.
 */
LayergemmStatus layergemm_gemm_workspace_bytes(const LayergemmProblem *problem,
                                               const LayergemmOptions *options, size_t *bytes);

/** layergemm_multiply(), for every type. `options` may be NULL. */
LayergemmStatus layergemm_gemm(const LayergemmProblem *problem, const LayergemmOptions *options,
                               void *workspace, size_t workspace_bytes, void *stream);
// [options]

#ifdef __cplusplus
}
#endif

#endif
