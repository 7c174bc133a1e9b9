#include "chapters/16_fp32/floats.h"

// [bytes]
// The layers that move A and B never look inside an element. To them, K floats are 4K bytes.
static Stack counted_in_bytes(const Stack *floats) {
  const int32_t size = in_bytes(floats->form.type);
  Stack bytes = *floats;
  bytes.problem.k *= size;
  bytes.problem.lda *= size;
  bytes.problem.ldb *= size;
  bytes.spacing.a *= size;
  bytes.spacing.b *= size;
  return bytes;
}
// [bytes]

Packing decide_float_packing(const Stack *stack) {
  const Stack bytes = counted_in_bytes(stack);
  return decide_packing(&bytes);
}

size_t float_workspace(const Stack *stack) {
  const Packing packing = decide_float_packing(stack);
  return packing.copy_bytes[0] + packing.copy_bytes[1];
}

// With K = 0 there need be no A or B, and with beta = 0 no C.
static const void *moved(const void *matrix, int64_t bytes) {
  return matrix ? (const int8_t *)matrix + bytes : NULL;
}

static Gemm member(const Stack *stack, int32_t number) {
  Gemm problem = stack->problem;
  const int64_t d_bytes = number * stack->spacing.d * out_bytes(problem.out_type);
  problem.a = moved(problem.a, number * stack->spacing.a);
  problem.b = moved(problem.b, number * stack->spacing.b);
  problem.c = moved(problem.c, d_bytes);
  problem.d = (int8_t *)problem.d + d_bytes;
  return problem;
}

// [launch]
bool launch_floats(const Kernel *kernel, const Stack *stack) {
  Stack bytes = counted_in_bytes(stack);
  const Packing packing = decide_packing(&bytes);
  bool launched = pack_stack(&packing, launch_float_packing, &bytes);
  for (int32_t number = 0; launched && number < bytes.spacing.count; ++number) {
    const Gemm problem = member(&bytes, number);
    launched = kernel->launch(&problem);
  }
  return launched;
}
// [launch]

LayergemmStatus layergemm_float_workspace_bytes(const LayergemmProblem *problem, size_t *bytes) {
  Stack stack;
  Card card;
  const LayergemmStatus status =
      bytes ? admit(problem, TAKES_F32 | TAKES_HALVES, &stack, &card) : LAYERGEMM_NULL_POINTER;
  if (status == LAYERGEMM_OK) {
    *bytes = bytes_to_ask(float_workspace(&stack));
  }
  return status;
}

LayergemmStatus multiply_floats(Takes takes, KernelChoice choose, const LayergemmProblem *problem,
                                void *workspace, size_t workspace_bytes, void *stream) {
  Stack stack;
  Card card;
  LayergemmStatus status = admit(problem, takes, &stack, &card);
  if (status != LAYERGEMM_OK || is_empty(&stack)) {
    return status;
  }
  const Kernel *kernel = choose(stack.form.type, card.has);
  status = equip(&stack, float_workspace(&stack), workspace, workspace_bytes, stream);
  return status != LAYERGEMM_OK || launch_floats(kernel, &stack) ? status : LAYERGEMM_LAUNCH_FAILED;
}
