// The library's front door, for bytes.
#include "chapters/15_full_gemm/layergemm.h"

#include "chapters/15_full_gemm/admission.h"
#include "chapters/15_full_gemm/dispatch.h"

LayergemmStatus layergemm_workspace_bytes(const LayergemmProblem *problem, size_t *bytes) {
  Stack stack;
  Card card;
  const LayergemmStatus status =
      bytes ? admit(problem, TAKES_BYTES, &stack, &card) : LAYERGEMM_NULL_POINTER;
  if (status == LAYERGEMM_OK) {
    *bytes = bytes_to_ask(decide(&stack, card).workspace_bytes);
  }
  return status;
}

LayergemmStatus layergemm_multiply(const LayergemmProblem *problem, void *workspace,
                                   size_t workspace_bytes, void *stream) {
  Stack stack;
  Card card;
  LayergemmStatus status = admit(problem, TAKES_BYTES, &stack, &card);
  if (status != LAYERGEMM_OK || is_empty(&stack)) {
    return status;
  }
  const Dispatch dispatch = decide(&stack, card);
  status = equip(&stack, dispatch.workspace_bytes, workspace, workspace_bytes, stream);
  return status != LAYERGEMM_OK || carry_out(&dispatch, &stack) ? status : LAYERGEMM_LAUNCH_FAILED;
}

const char *layergemm_message(LayergemmStatus status) {
  switch (status) {
  case LAYERGEMM_OK:
    return "no error";
  case LAYERGEMM_NULL_POINTER:
    return "a pointer that is needed is NULL: an argument, d, a or b, or c when beta is not 0";
  case LAYERGEMM_BAD_SIZE:
    return "m, n, k, batch, batch * m and batch * n must each be from 0 to 2^30, and so must the "
           "bytes of k elements";
  case LAYERGEMM_BAD_CHOICE:
    return "layout must be RC, RR, CC or CR; and a_type and out_type must suit the function: S8 or "
           "U8 to S32, F32 or S8; for _fp32, F32 to F32; for _half, F16 or BF16 to the same or to "
           "F32";
  case LAYERGEMM_BAD_LEADING_DIMENSION:
    return "lda, ldb and ldc must be at least the length of a row (of a column, for a matrix that "
           "is by columns), and below 2^31; lda and ldb, below 2^31 bytes";
  case LAYERGEMM_BAD_STRIDE:
    return "a stride is negative or beyond any memory, or stride_c is less than n";
  case LAYERGEMM_MISALIGNED:
    return "a, b, c, d, the scales and the bias must lie at multiples of their elements' size";
  case LAYERGEMM_BAD_FACTOR:
    return "alpha and beta must be finite floats, and for S32 output, 32-bit integers";
  case LAYERGEMM_BAD_EPILOGUE:
    return "scales, a bias and ReLU need F32 or S8 output, or halves: any but S32";
  case LAYERGEMM_SMALL_WORKSPACE:
    return "the workspace is smaller than layergemm_workspace_bytes() asks for; or, for floats, "
           "layergemm_float_workspace_bytes()";
  case LAYERGEMM_NO_GPU:
  case LAYERGEMM_LAUNCH_FAILED:
    return *launch_failure() ? launch_failure() : "CUDA failed, in another thread";
  }
  return "that is not a status of layergemm";
}
