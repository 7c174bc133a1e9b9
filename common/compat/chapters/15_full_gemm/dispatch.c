#include "chapters/15_full_gemm/dispatch.h"

extern const Kernel unsigned_few_rows, unsigned_small_mma, unsigned_turing, unsigned_ampere,
    unsigned_small, unsigned_square, unsigned_narrow, unsigned_wide, unsigned_loose;

static const Kernel *const unsigned_kernels[CHOICES] = {
    &unsigned_few_rows, &unsigned_small_mma, &unsigned_turing, &unsigned_ampere, &unsigned_small,
    &unsigned_square,   &unsigned_narrow,    &unsigned_wide,   &unsigned_loose};

// [decide]
Dispatch decide(const Stack *stack, Card card) {
  Dispatch dispatch = {decide_packing(stack), .plan = make_plan(stack, card, NO_BAN)};
  dispatch.workspace_bytes = dispatch.packing.copy_bytes[0] + dispatch.packing.copy_bytes[1] +
                             plan_workspace(&dispatch.plan, &stack->problem);
  return dispatch;
}

bool carry_out(const Dispatch *dispatch, const Stack *stack) {
  Stack ready = *stack;
  return pack_stack(&dispatch->packing, launch_packing, &ready) &&
         follow_plan(&dispatch->plan, stack->form.a_unsigned ? unsigned_kernels : signed_kernels,
                     &ready);
}
// [decide]
