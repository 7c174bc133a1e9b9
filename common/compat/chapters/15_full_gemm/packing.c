#include "chapters/15_full_gemm/packing.h"

static int64_t round_up(int64_t size, int64_t unit) {
  return (size + unit - 1) / unit * unit;
}

// One matrix that serves the whole batch is packed only once.
static Operand operand(const int8_t *start, int32_t rows, int32_t leading, bool turned,
                       int64_t stride, const Stack *stack) {
  const bool several = stack->spacing.count > 1 && stride > 0;
  return (Operand){start,
                   rows,
                   stack->problem.k,
                   leading,
                   turned,
                   several ? stack->spacing.count : 1,
                   several ? stride : 0,
                   stack->form.type};
}

// [ready]
// Whether the kernels can take an operand as it is.
static bool is_ready(const Operand *given) {
  return !given->turned && (uintptr_t)given->start % 16 == 0 && given->leading % 16 == 0 &&
         given->stride % given->leading == 0 &&
         given->stride / given->leading <= (MOST_ROWS - given->rows) / given->count;
}

// Its packed copy at `start`. Long rows begin on lines of the cache, which the TMA likes best.
static Operand packed(const Operand *given, const int8_t *start) {
  Operand copy = *given;
  copy.start = start;
  copy.turned = false;
  copy.leading = (int32_t)round_up(given->k, given->k < 512 ? 16 : 128);
  copy.stride = given->count > 1 ? (int64_t)given->rows * copy.leading : 0;
  return copy;
}
// [ready]

// [pack]
Packing decide_packing(const Stack *stack) {
  const Gemm *problem = &stack->problem;
  const Spacing *spacing = &stack->spacing;
  Packing packing = {.given = {operand(problem->a, problem->m, problem->lda,
                                       stack->form.a_by_columns, spacing->a, stack),
                               operand(problem->b, problem->n, problem->ldb, stack->form.b_by_rows,
                                       spacing->b, stack)}};
  const bool multiplies = !is_empty(stack) && problem->k > 0;
  for (int i = 0; multiplies && i < 2; ++i) {
    const Operand *given = &packing.given[i];
    if (!is_ready(given)) {
      const int64_t bytes = (int64_t)given->count * given->rows * packed(given, NULL).leading;
      packing.copy_bytes[i] = (size_t)round_up(bytes, WORKSPACE_ALIGNMENT);
    }
  }
  return packing;
}

bool pack_stack(const Packing *packing, Packer packer, Stack *stack) {
  Gemm *problem = &stack->problem;
  Operand used[2] = {packing->given[0], packing->given[1]};
  for (int i = 1; i >= 0; --i) { // A last, because it is needed first
    if (packing->copy_bytes[i] > 0) {
      used[i] = packed(&packing->given[i], problem->workspace);
      problem->workspace = (int8_t *)problem->workspace + packing->copy_bytes[i];
      if (!packer(&packing->given[i], &used[i])) {
        return false;
      }
    }
  }
  problem->a = used[0].start, problem->lda = used[0].leading, stack->spacing.a = used[0].stride;
  problem->b = used[1].start, problem->ldb = used[1].leading, stack->spacing.b = used[1].stride;
  return true;
}
// [pack]
