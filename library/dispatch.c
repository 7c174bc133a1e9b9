#include "library/dispatch.h"

#include "library/kernels/entries.h"
#include "library/kernels/split_k.h"

// The pieces run one after another, so they share it.
static size_t plan_workspace(const Plan *plan, int32_t k) {
  size_t most = 0;
  for (int32_t i = 0; i < plan->count; ++i) {
    const Piece *piece = &plan->pieces[i];
    const Gemm shape = {.m = piece->size.at[ROW], .n = piece->size.at[COL], .k = k};
    const size_t bytes = piece->slice_k > 0 ? bytes_of_slices(&shape, piece->slice_k) : 0;
    most = bytes > most ? bytes : most;
  }
  return most;
}

// A piece of a problem is a problem, with its pointers moved.
static Gemm piece_of(const Gemm *whole, const Piece *piece) {
  const int32_t row = piece->corner.at[ROW];
  const int32_t col = piece->corner.at[COL];
  const int64_t d_bytes = output_bytes(whole, offset_of(piece->corner, whole->ldc));
  Gemm part = *whole;
  part.m = piece->size.at[ROW];
  part.n = piece->size.at[COL];
  part.a += operand_bytes((int64_t)row * whole->lda, piece->kernel->a_bits);
  part.b += operand_bytes((int64_t)col * whole->ldb, piece->kernel->b_bits);
  part.d = (int8_t *)whole->d + d_bytes;
  part.c = whole->c ? (const int8_t *)whole->c + d_bytes : NULL;
  part.row_scale = whole->row_scale ? whole->row_scale + row : NULL;
  part.col_scale = whole->col_scale ? whole->col_scale + col : NULL;
  part.bias = whole->bias ? whole->bias + col : NULL;
  return part;
}

static bool launch_piece(const Piece *piece, const Batch *whole) {
  const KernelInstance *kernel = piece->kernel;
  const Batch part = {piece_of(&whole->problem, piece), whole->spacing, kernel->form};
  if (piece->slice_k == 0 && kernel->takes_batch) {
    return kernel->launch(&part);
  }
  bool launched = true;
  for (int32_t number = 0; launched && number < part.spacing.count; ++number) {
    const Gemm entry =
        entry_of(&part.problem, &part.spacing, number, kernel->a_bits, kernel->b_bits);
    launched = piece->slice_k > 0 ? launch_in_slices(kernel, &entry, piece->slice_k)
                                  : kernel->launch(&(Batch){entry, {.count = 1}, part.form});
  }
  return launched;
}

// [decide]
Dispatch decide(const KernelTable *table, const Batch *batch, Gpu gpu, Ban ban) {
  Dispatch dispatch = {decide_packing(batch), .plan = make_plan(table, batch, gpu, ban)};
  dispatch.workspace_bytes = dispatch.packing.copy_bytes[0] + dispatch.packing.copy_bytes[1] +
                             plan_workspace(&dispatch.plan, batch->problem.k);
  return dispatch;
}

// The margins go first. They wait on memory, and packing will just have left A in the cache.
bool carry_out(const Dispatch *dispatch, const Batch *batch) {
  Batch ready = *batch;
  bool launched = pack_batch(&dispatch->packing, &ready);
  for (int32_t i = dispatch->plan.count - 1; launched && i >= 0; --i) {
    launched = launch_piece(&dispatch->plan.pieces[i], &ready);
  }
  return launched;
}
// [decide]
