// Random problems through layergemm.h, as on one kind of GPU; or through each row of the kernel
// table in turn. It prints TAP.    random hopper|ampere|turing|rows FIRST_SEED COUNT [floats]
#include "common/harness/architecture.h"
#include "common/harness/options.h"
#include "common/status.h"
#include "library/checks.h"
#include "library/dispatch.h"
#include "tests/library/trial.h"

#include <stdlib.h>
#include <string.h>

static const EntryPoints entry_points[] = {
    [IN_S8] = {layergemm_workspace_bytes, layergemm_multiply},
    [IN_F32] = {layergemm_float_workspace_bytes, layergemm_multiply_fp32},
    [IN_F16] = {layergemm_float_workspace_bytes, layergemm_multiply_half},
    [IN_BF16] = {layergemm_float_workspace_bytes, layergemm_multiply_half}};

// As a variant of a chapter calls the library, with a table of one row.
static KernelRow only_row;

static Dispatch decide_by_row(const LayergemmProblem *problem, Batch *batch) {
  Gpu gpu;
  if (check_problem(problem, TAKES_BYTES | TAKES_F32 | TAKES_HALVES, batch) || !find_gpu(&gpu)) {
    fail(STATUS_FAILED, "the problem was refused");
  }
  return decide(&(KernelTable){&only_row, 1}, batch, gpu, NO_BAN);
}

static LayergemmStatus workspace_by_row(const LayergemmProblem *problem, size_t *bytes) {
  *bytes =
      decide_by_row(problem, &(Batch){.spacing.count = 0}).workspace_bytes + WORKSPACE_ALIGNMENT;
  return LAYERGEMM_OK;
}

static LayergemmStatus multiply_by_row(const LayergemmProblem *problem, void *workspace,
                                       size_t bytes, void *stream) {
  (void)bytes, (void)stream;
  Batch batch;
  const Dispatch dispatch = decide_by_row(problem, &batch);
  batch.problem.workspace = (int8_t *)workspace + -(uintptr_t)workspace % WORKSPACE_ALIGNMENT;
  return carry_out(&dispatch, &batch) ? LAYERGEMM_OK : LAYERGEMM_LAUNCH_FAILED;
}

static bool is_exact(const Drawn *drawn, const EntryPoints *library, long seed) {
  const Spec *spec = &drawn->problem.spec;
  const char *flaw = flaw_of(drawn, library);
  if (flaw) {
    printf("not ok - seed %ld, %d of %d x %d x %d, %s, %s to %s: %s\n", seed, entry_count(spec),
           spec->m, spec->n, spec->k, layout_name(spec->form), in_type_name(spec->form),
           out_type_name(spec->out_type), flaw);
  }
  return !flaw;
}

static int32_t largest_size(InType type) {
  return (device_is_simulated() ? 600 : 4500) / (type == IN_S8 ? 1 : 2);
}

// Each kernel must be right on whatever it can be given, and not only on what it is chosen for.
static bool try_row(const Device *device, const KernelRow *row, long first, long end) {
  const KernelInstance *kernel = row->kernel;
  if (!kernel->launch || !has_instructions(device, row->oldest)) {
    printf("ok - a row for %s # SKIP the GPU or the toolkit lacks its instructions\n",
           in_type_name(kernel->form));
    return true;
  }
  only_row = (KernelRow){kernel, row->oldest, SM_90A, row->costs};
  bool right = true;
  for (long seed = first; right && seed < end; ++seed) {
    Drawn drawn = draw_problem((uint64_t)seed, largest_size(kernel->form.type), kernel->form.type);
    Spec *spec = &drawn.problem.spec;
    spec->form.a_unsigned = kernel->form.a_unsigned;
    if (kernel->unaligned_rows) { // it takes nothing else
      end += spec->out_type != OUT_S32 || spec->beta != 0 || drawn.d.leading % 4 == 0;
    }
    if (!kernel->unaligned_rows ||
        (spec->out_type == OUT_S32 && spec->beta == 0 && drawn.d.leading % 4 != 0)) {
      right = is_exact(&drawn, &(EntryPoints){workspace_by_row, multiply_by_row}, seed);
    }
    problem_free(&drawn.problem);
  }
  printf("%s - %s on %s, in tiles of %d x %d x %d\n", right ? "ok" : "not ok", kernel->family,
         in_type_name(kernel->form), kernel->tile_m, kernel->tile_n, kernel->tile_k);
  return right;
}

static bool try_library(const char *name, bool floats, long first, long end) {
  Gpu gpu;
  bool right = find_gpu(&gpu);
  int32_t splits = 0;
  for (long seed = first; right && seed < end; ++seed) {
    const InType type = floats ? (InType)(IN_F32 + seed % 3) : IN_S8;
    Drawn drawn = draw_problem((uint64_t)seed, largest_size(type), type);
    right = is_exact(&drawn, &entry_points[type], seed);
    const Batch batch = batch_of_spec(&drawn.problem.spec);
    splits += make_plan(&library_kernels, &batch, gpu, NO_BAN).pieces[0].slice_k > 0;
    problem_free(&drawn.problem);
  }
  right = right && (floats || splits > 0);
  printf("%s - %ld random problems%s are exact, as on %s, and %d of them split K\n",
         right ? "ok" : "not ok", end - first, floats ? " of floats" : "", name, splits);
  return right;
}

int main(int argc, char **argv) {
  const bool floats = argc == 5 && strcmp(argv[4], "floats") == 0;
  argc -= floats;
  const bool rows = argc == 4 && strcmp(argv[1], "rows") == 0;
  static const char *const gpus[] = {[SM_75] = "turing", [SM_80] = "ampere", [SM_90A] = "hopper"};
  Architecture newest = SM_75;
  while (argc == 4 && newest < SM_90A && strcmp(argv[1], gpus[newest]) != 0) {
    ++newest;
  }
  if (argc != 4 || (!rows && strcmp(argv[1], gpus[newest]) != 0)) {
    fail(STATUS_BAD_INPUT, "usage: random hopper|ampere|turing|rows FIRST_SEED COUNT [floats]");
  }
  const long first = strtol(argv[2], NULL, 10);
  const long count = strtol(argv[3], NULL, 10);
  const Device device = device_open(0, "15_full_gemm");
  bool right = true;
  if (rows) { // each has seeds of its own
    for (int32_t i = 0; i < library_kernels.count; ++i) {
      right &=
          try_row(&device, &library_kernels.rows[i], first + i * count, first + (i + 1) * count);
    }
  } else {
    require_instructions(&device, &(Kernel){.needs = newest}, "15_full_gemm");
    limit_instructions(newest);
    right = try_library(argv[1], floats, first, first + count);
  }
  return right ? STATUS_VERIFIED : STATUS_FAILED;
}
