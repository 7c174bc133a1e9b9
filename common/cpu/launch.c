// The course's launches, on the simulator.
#include "common/sim/launch.h"
#include "common/sim/gpus.h"
#include "common/tensor_map.h"

#include <inttypes.h>

typedef struct {
  KernelFunction function;
  MappedFunction mapped_function;
  StackFunction stack_function;
  const void *parameter;
} Call;

static void call_kernel(const void *arguments) {
  const Call *call = arguments;
  if (call->mapped_function) {
    call->mapped_function(*(const MappedGemm *)call->parameter);
  } else if (call->stack_function) {
    call->stack_function(*(const Stack *)call->parameter);
  } else {
    call->function(*(const Gemm *)call->parameter);
  }
}

// As on a GPU, it opts in only if the dynamic shared memory alone needs that.
static bool start(Call call, const Gemm *problem, dim3 grid, int32_t cluster_blocks, dim3 block,
                  size_t shared_bytes) {
  return grid.x == 0 || grid.y == 0 ||
         run_launch(&(Launch){call_kernel, &call, grid, block, shared_bytes,
                              shared_bytes > SHARED_WITHOUT_OPTING_IN ? shared_bytes : 0,
                              cluster_blocks, .extra_seconds = problem->k / 1000}) == SIM_FINISHED;
}

static bool start_flat(Call call, const Gemm *problem, int64_t blocks, int32_t cluster_blocks,
                       int32_t threads, size_t shared_bytes) {
  if (blocks < 0 || blocks > INT32_MAX) {
    complain("the launch is refused: it asks for %" PRId64 " blocks, and a GPU allows %d", blocks,
             INT32_MAX);
    count_failure();
    return false;
  }
  return start(call, problem, (dim3){(uint32_t)blocks, 1, 1}, cluster_blocks,
               (dim3){(uint32_t)threads, 1, 1}, shared_bytes);
}

bool launch_kernel(KernelFunction function, int64_t blocks, int32_t threads, size_t shared_bytes,
                   const Gemm *problem) {
  return start_flat((Call){function, .parameter = problem}, problem, blocks, 1, threads,
                    shared_bytes);
}

bool launch_kernel_3d(KernelFunction function, dim3 grid, dim3 block, size_t shared_bytes,
                      const Gemm *problem) {
  grid.z += grid.z == 0;
  block.y += block.y == 0;
  block.z += block.z == 0;
  return start((Call){function, .parameter = problem}, problem, grid, 1, block, shared_bytes);
}

bool launch_mapped(MappedFunction function, int64_t blocks, int32_t cluster_blocks, int32_t threads,
                   size_t shared_bytes, const MappedGemm *mapped) {
  return start_flat((Call){.mapped_function = function, .parameter = mapped}, &mapped->problem,
                    blocks, cluster_blocks, threads, shared_bytes);
}

bool launch_stacked(StackFunction function, int64_t blocks, int32_t threads, const Stack *stack) {
  return start_flat((Call){.stack_function = function, .parameter = stack}, &stack->problem, blocks,
                    1, threads, 0);
}

static Architecture newest_allowed = SM_90A;

void limit_instructions(Architecture newest) {
  newest_allowed = newest;
}

bool find_card(Card *card) {
  *card = (Card){newest_allowed, resident_blocks()};
  return true;
}

void use_stream(void *stream) {
  (void)stream; // a launch has finished when it returns
}

const char *launch_failure(void) {
  return "the simulator stopped the kernel";
}

int32_t resident_blocks(void) {
  return 4; // so few that a small problem gives each block several tiles
}
