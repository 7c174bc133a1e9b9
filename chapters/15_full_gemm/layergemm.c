// The library's front door. It refuses whatever the kernels could not survive, and dispatches the
// rest.
#include "chapters/15_full_gemm/layergemm.h"

#include "chapters/15_full_gemm/dispatch.h"

#include <float.h>

static Form form_of(const LayergemmProblem *p) {
  return (Form){.a_by_columns = p->layout == LAYERGEMM_CC || p->layout == LAYERGEMM_CR,
                .b_by_rows = p->layout == LAYERGEMM_RR || p->layout == LAYERGEMM_CR,
                .a_unsigned = p->a_type == LAYERGEMM_U8};
}

static bool is_within(int64_t value, int64_t least, int64_t most) {
  return value >= least && value <= most;
}

static bool has_good_sizes(const LayergemmProblem *p) {
  return is_within(p->m, 0, MOST_ROWS) && is_within(p->n, 0, MOST_ROWS) &&
         is_within(p->k, 0, MOST_ROWS) && is_within(p->batch, 0, MOST_ROWS) &&
         p->batch * p->m <= MOST_ROWS && p->batch * p->n <= MOST_ROWS;
}

LayergemmProblem layergemm_problem(LayergemmLayout layout, int64_t m, int64_t n, int64_t k) {
  LayergemmProblem p = {.m = m,
                        .n = n,
                        .k = k,
                        .batch = 1,
                        .ldc = n,
                        .layout = (int32_t)layout,
                        .a_type = LAYERGEMM_S8,
                        .out_type = LAYERGEMM_S32,
                        .alpha = 1};
  p.lda = form_of(&p).a_by_columns ? m : k;
  p.ldb = form_of(&p).b_by_rows ? n : k;
  if (has_good_sizes(&p)) {
    p.stride_a = m * k;
    p.stride_b = k * n;
    p.stride_c = m * n;
  }
  return p;
}

// No memory is so large that a good stride is refused, and no offset can overflow.
static bool has_good_strides(const LayergemmProblem *p) {
  const int64_t most = (INT64_C(1) << 58) / p->batch;
  return is_within(p->stride_a, 0, most) && is_within(p->stride_b, 0, most) &&
         is_within(p->stride_c, p->m > 0 ? p->n : 0, most);
}

static bool is_good_factor(double factor, int32_t out_type) {
  return out_type == LAYERGEMM_S32
             ? factor >= INT32_MIN && factor <= INT32_MAX && factor == trunc(factor)
             : fabs(factor) <= (double)FLT_MAX;
}

static bool is_aligned_to(const void *pointer, uintptr_t bytes) {
  return (uintptr_t)pointer % bytes == 0;
}

static LayergemmStatus flaw_of(const LayergemmProblem *p) {
  if (!has_good_sizes(p)) {
    return LAYERGEMM_BAD_SIZE;
  }
  if (!is_within(p->layout, LAYERGEMM_RC, LAYERGEMM_CR) ||
      !is_within(p->a_type, LAYERGEMM_S8, LAYERGEMM_U8) ||
      !is_within(p->out_type, LAYERGEMM_S8, LAYERGEMM_F32) || p->out_type == LAYERGEMM_U8) {
    return LAYERGEMM_BAD_CHOICE;
  }
  if (!is_within(p->lda, form_of(p).a_by_columns ? p->m : p->k, INT32_MAX) ||
      !is_within(p->ldb, form_of(p).b_by_rows ? p->n : p->k, INT32_MAX) ||
      !is_within(p->ldc, p->n, INT32_MAX)) {
    return LAYERGEMM_BAD_LEADING_DIMENSION;
  }
  if (p->batch > 1 && !has_good_strides(p)) {
    return LAYERGEMM_BAD_STRIDE;
  }
  const uintptr_t element = p->out_type == LAYERGEMM_S8 ? 1 : 4;
  if (!is_aligned_to(p->d, element) || (p->beta != 0 && !is_aligned_to(p->c, element)) ||
      !is_aligned_to(p->row_scale, 4) || !is_aligned_to(p->col_scale, 4) ||
      !is_aligned_to(p->bias, 4)) {
    return LAYERGEMM_MISALIGNED;
  }
  if (!is_good_factor(p->alpha, p->out_type) || !is_good_factor(p->beta, p->out_type)) {
    return LAYERGEMM_BAD_FACTOR;
  }
  const bool fused = p->row_scale || p->col_scale || p->bias || p->relu;
  return fused && p->out_type == LAYERGEMM_S32 ? LAYERGEMM_BAD_EPILOGUE : LAYERGEMM_OK;
}

// As in BLAS, alpha = 0 reads neither A nor B. That is the same as K = 0.
static Stack stack_of(const LayergemmProblem *p) {
  const bool exact = p->out_type == LAYERGEMM_S32;
  const double beta = exact ? p->beta : (double)(float)p->beta;
  const Gemm first = {
      .m = (int32_t)p->m,
      .n = (int32_t)p->n,
      .k = p->alpha != 0 ? (int32_t)p->k : 0,
      .a = p->a,
      .b = p->b,
      .d = p->d,
      .lda = (int32_t)p->lda,
      .ldb = (int32_t)p->ldb,
      .ldc = (int32_t)p->ldc,
      .out_type = exact                          ? OUT_S32
                  : p->out_type == LAYERGEMM_F32 ? OUT_F32
                                                 : OUT_S8,
      .alpha = p->alpha,
      .beta = beta,
      .c = beta != 0 ? p->c : NULL,
      .row_scale = p->row_scale,
      .col_scale = p->col_scale,
      .bias = p->bias,
      .relu = p->relu != 0,
  };
  return (Stack){first, {(int32_t)p->batch, 0, p->stride_a, p->stride_b, p->stride_c}, form_of(p)};
}

static LayergemmStatus prepare(const LayergemmProblem *problem, Stack *stack, Dispatch *dispatch) {
  const LayergemmStatus flaw = problem ? flaw_of(problem) : LAYERGEMM_NULL_POINTER;
  Card card;
  if (flaw != LAYERGEMM_OK || !find_card(&card)) {
    return flaw != LAYERGEMM_OK ? flaw : LAYERGEMM_NO_GPU;
  }
  *stack = stack_of(problem);
  *dispatch = decide(stack, card);
  return LAYERGEMM_OK;
}

// With room to move up to an aligned address.
static size_t bytes_to_ask(const Dispatch *dispatch) {
  return dispatch->workspace_bytes > 0 ? dispatch->workspace_bytes + WORKSPACE_ALIGNMENT : 0;
}

LayergemmStatus layergemm_workspace_bytes(const LayergemmProblem *problem, size_t *bytes) {
  Stack stack;
  Dispatch dispatch;
  const LayergemmStatus status =
      bytes ? prepare(problem, &stack, &dispatch) : LAYERGEMM_NULL_POINTER;
  if (status == LAYERGEMM_OK) {
    *bytes = bytes_to_ask(&dispatch);
  }
  return status;
}

LayergemmStatus layergemm_multiply(const LayergemmProblem *problem, void *workspace,
                                   size_t workspace_bytes, void *stream) {
  Stack stack;
  Dispatch dispatch;
  const LayergemmStatus status = prepare(problem, &stack, &dispatch);
  if (status != LAYERGEMM_OK || dispatch.plan.count == 0) {
    return status;
  }
  Gemm *gemm = &stack.problem;
  if (!gemm->d || (gemm->k > 0 && (!gemm->a || !gemm->b)) || (gemm->beta != 0 && !gemm->c)) {
    return LAYERGEMM_NULL_POINTER;
  }
  if ((workspace ? workspace_bytes : 0) < bytes_to_ask(&dispatch)) {
    return LAYERGEMM_SMALL_WORKSPACE;
  }
  if (dispatch.workspace_bytes > 0) {
    gemm->workspace = (int8_t *)workspace + -(uintptr_t)workspace % WORKSPACE_ALIGNMENT;
  }
  use_stream(stream);
  return carry_out(&dispatch, &stack) ? LAYERGEMM_OK : LAYERGEMM_LAUNCH_FAILED;
}

const char *layergemm_message(LayergemmStatus status) {
  switch (status) {
  case LAYERGEMM_OK:
    return "no error";
  case LAYERGEMM_NULL_POINTER:
    return "a pointer that is needed is NULL: an argument, d, a or b, or c when beta is not 0";
  case LAYERGEMM_BAD_SIZE:
    return "m, n, k, batch, batch * m and batch * n must each be from 0 to 2^30";
  case LAYERGEMM_BAD_CHOICE:
    return "layout must be RC, RR, CC or CR; a_type S8 or U8; and out_type S32, F32 or S8";
  case LAYERGEMM_BAD_LEADING_DIMENSION:
    return "lda, ldb and ldc must be at least the length of a row (of a column, for a matrix that "
           "is by columns), and below 2^31";
  case LAYERGEMM_BAD_STRIDE:
    return "a stride is negative or beyond any memory, or stride_c is less than n";
  case LAYERGEMM_MISALIGNED:
    return "c, d, the scales and the bias must lie at multiples of their elements' size";
  case LAYERGEMM_BAD_FACTOR:
    return "alpha and beta must be finite floats, and for S32 output, 32-bit integers";
  case LAYERGEMM_BAD_EPILOGUE:
    return "scales, a bias and ReLU need F32 or S8 output";
  case LAYERGEMM_SMALL_WORKSPACE:
    return "the workspace is smaller than layergemm_workspace_bytes() asks for";
  case LAYERGEMM_NO_GPU:
  case LAYERGEMM_LAUNCH_FAILED:
    return *launch_failure() ? launch_failure() : "CUDA failed, in another thread";
  }
  return "that is not a status of layergemm";
}
