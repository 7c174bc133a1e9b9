// The harness calls the library as any other program would.
#include "chapters/14_split_k/planned.h"
#include "common/harness/chapter.h"
#include "library/layergemm.h"

static LayergemmProblem problem_of(const Batch *batch) {
  static const LayergemmLayout layouts[2][2] = {{LAYERGEMM_RC, LAYERGEMM_RR},
                                                {LAYERGEMM_CC, LAYERGEMM_CR}};
  static const LayergemmType types[] = {
      [OUT_S32] = LAYERGEMM_S32, [OUT_F32] = LAYERGEMM_F32, [OUT_S8] = LAYERGEMM_S8};
  const Gemm *gemm = &batch->problem;
  return (LayergemmProblem){
      .m = gemm->m,
      .n = gemm->n,
      .k = gemm->k,
      .batch = batch->spacing.count,
      .a = gemm->a,
      .b = gemm->b,
      .c = gemm->c,
      .d = gemm->d,
      .lda = gemm->lda,
      .ldb = gemm->ldb,
      .ldc = gemm->ldc,
      .stride_a = batch->spacing.a,
      .stride_b = batch->spacing.b,
      .stride_c = batch->spacing.d,
      .layout = (int32_t)layouts[batch->form.a_column_major][batch->form.b_row_major],
      .a_type = batch->form.a_unsigned ? LAYERGEMM_U8 : LAYERGEMM_S8,
      .out_type = (int32_t)types[gemm->out_type],
      .relu = gemm->relu,
      .alpha = gemm->alpha,
      .beta = gemm->beta,
      .row_scale = gemm->row_scale,
      .col_scale = gemm->col_scale,
      .bias = gemm->bias,
  };
}

static size_t workspace_bytes(const Planner *planner, const Batch *batch) {
  (void)planner;
  const LayergemmProblem problem = problem_of(batch);
  size_t bytes = 0;
  const LayergemmStatus status = layergemm_workspace_bytes(&problem, &bytes);
  if (status != LAYERGEMM_OK) {
    fail(STATUS_BAD_INPUT, "%s", layergemm_message(status));
  }
  return bytes;
}

// The harness has made the workspace as large as we asked.
static bool launch(const Planner *planner, const Batch *batch) {
  (void)planner;
  const LayergemmProblem problem = problem_of(batch);
  const LayergemmStatus status =
      layergemm_multiply(&problem, batch->problem.workspace, SIZE_MAX, NULL);
  if (status != LAYERGEMM_OK && status != LAYERGEMM_LAUNCH_FAILED) { // that has been explained
    complain("%s", layergemm_message(status));
  }
  return status == LAYERGEMM_OK;
}

static void print(const Planner *planner, const Batch *batch) {
  print_planned(PLANNER(&library_kernels, NO_BAN, true, planner->newest), batch);
  printf("  workspace %zu bytes\n", workspace_bytes(planner, batch));
}

// The tiles are only for the harness, which makes its edge cases from them.
#define AS_IF_ON(gpu)                                                                              \
  &(const Kernel) {                                                                                \
    .tile_m = 64, .tile_n = 128, .tile_k = 128, .row_alignment = 1, .multiplier = MULTIPLY_WGMMA,  \
    .has_epilogue = true, .stages = 4,                                                             \
    .planner = &(const Planner){launch, workspace_bytes, print, true, .newest = (gpu)},            \
  }

static const Chapter chapter = {
    "15_full_gemm",
    {
        {"default", AS_IF_ON(SM_90A), "the library: packs what it must, and follows a plan"},
        {"ampere", AS_IF_ON(SM_80), "as on a GPU that has no wgmma"},
        {"turing", AS_IF_ON(SM_75), "as on one that has no cp.async either"},
    },
};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
