// Following a plan. A piece of a problem is a problem, with its pointers moved.
#include "chapters/14_split_k/members.h"
#include "chapters/14_split_k/plan.h"
#include "chapters/14_split_k/slices.h"

static Gemm piece_of(const Gemm *whole, const Piece *piece) {
  const int32_t row = piece->corner.at[ROW];
  const int32_t col = piece->corner.at[COL];
  const int64_t d_bytes = output_bytes(whole, offset_of(piece->corner, whole->ldc));
  Gemm part = *whole;
  part.m = piece->size.at[ROW];
  part.n = piece->size.at[COL];
  part.a += (int64_t)row * whole->lda;
  part.b += (int64_t)col * whole->ldb;
  part.d = (int8_t *)whole->d + d_bytes;
  part.c = whole->c ? (const int8_t *)whole->c + d_bytes : NULL;
  part.row_scale = whole->row_scale ? whole->row_scale + row : NULL;
  part.col_scale = whole->col_scale ? whole->col_scale + col : NULL;
  part.bias = whole->bias ? whole->bias + col : NULL;
  return part;
}

static bool launch_piece(const Kernel *kernel, int32_t slice_k, const Stack *stack) {
  if (slice_k == 0 && kernel->launch_stack) {
    return kernel->launch_stack(stack);
  }
  bool launched = true;
  for (int32_t number = 0; launched && number < stack->spacing.count; ++number) {
    const Gemm member = member_of(&stack->problem, &stack->spacing, number);
    launched = slice_k > 0 ? launch_in_slices(kernel, &member, slice_k) : kernel->launch(&member);
  }
  return launched;
}

// The strips go first. They wait on memory, and chapter 15 will just have left A in the cache.
bool follow_plan(const Plan *plan, const Kernel *const kernels[CHOICES], const Stack *stack) {
  bool launched = true;
  for (int32_t i = plan->count - 1; launched && i >= 0; --i) {
    const Piece *piece = &plan->pieces[i];
    const Stack part = {piece_of(&stack->problem, piece), .spacing = stack->spacing};
    launched = launch_piece(kernels[piece->choice], piece->slice_k, &part);
  }
  return launched;
}

// The pieces run one after another, so they share it.
size_t plan_workspace(const Plan *plan, const Gemm *problem) {
  size_t most = 0;
  for (int32_t i = 0; i < plan->count; ++i) {
    const Piece *piece = &plan->pieces[i];
    const Gemm shape = {.m = piece->size.at[ROW], .n = piece->size.at[COL], .k = problem->k};
    const size_t bytes = piece->slice_k > 0 ? bytes_of_slices(&shape, piece->slice_k) : 0;
    most = bytes > most ? bytes : most;
  }
  return most;
}
