#include "chapters/15_full_gemm/dispatch.h"

extern const Kernel unsigned_few_rows, unsigned_small_mma, unsigned_turing, unsigned_ampere,
    unsigned_small, unsigned_square, unsigned_narrow, unsigned_wide, unsigned_loose;

static const Kernel *const unsigned_kernels[CHOICES] = {
    &unsigned_few_rows, &unsigned_small_mma, &unsigned_turing, &unsigned_ampere, &unsigned_small,
    &unsigned_square,   &unsigned_narrow,    &unsigned_wide,   &unsigned_loose};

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
                   several ? stride : 0};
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

// [decide]
Dispatch decide(const Stack *stack, Card card) {
  const Gemm *problem = &stack->problem;
  const Spacing *spacing = &stack->spacing;
  Dispatch dispatch = {
      {operand(problem->a, problem->m, problem->lda, stack->form.a_by_columns, spacing->a, stack),
       operand(problem->b, problem->n, problem->ldb, stack->form.b_by_rows, spacing->b, stack)},
      .plan = make_plan(stack, card, NO_BAN)};
  for (int i = 0; i < 2; ++i) {
    const Operand *given = &dispatch.given[i];
    if (dispatch.plan.count > 0 && problem->k > 0 && !is_ready(given)) {
      const int64_t bytes = (int64_t)given->count * given->rows * packed(given, NULL).leading;
      dispatch.copy_bytes[i] = (size_t)round_up(bytes, WORKSPACE_ALIGNMENT);
    }
  }
  dispatch.workspace_bytes =
      dispatch.copy_bytes[0] + dispatch.copy_bytes[1] + plan_workspace(&dispatch.plan, problem);
  return dispatch;
}

bool carry_out(const Dispatch *dispatch, const Stack *stack) {
  int8_t *unused = stack->problem.workspace;
  Operand used[2] = {dispatch->given[0], dispatch->given[1]};
  for (int i = 1; i >= 0; --i) { // A last, because it is needed first
    if (dispatch->copy_bytes[i] > 0) {
      used[i] = packed(&dispatch->given[i], unused);
      unused += dispatch->copy_bytes[i];
      if (!launch_packing(&dispatch->given[i], &used[i])) {
        return false;
      }
    }
  }
  Stack ready = {stack->problem, .spacing = {stack->spacing.count, 0, used[0].stride,
                                             used[1].stride, stack->spacing.d}};
  ready.problem.a = used[0].start;
  ready.problem.b = used[1].start;
  ready.problem.lda = used[0].leading;
  ready.problem.ldb = used[1].leading;
  ready.problem.workspace = unused;
  return follow_plan(&dispatch->plan, stack->form.a_unsigned ? unsigned_kernels : signed_kernels,
                     &ready);
}
// [decide]
