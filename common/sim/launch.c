// Runs a kernel on the CPU, one cluster of blocks after another.
#include "common/cuda_c.h"
#include "common/sim/memory.h"
#include "common/sim/threads.h"
#include "common/tensor_map.h"

#include <inttypes.h>

static struct {
  KernelFunction function;
  MappedFunction mapped_function;
  const MappedGemm *mapped;
  StackFunction stack_function;
  const Stack *stack;
  const Gemm *problem;
  int32_t cluster_blocks;
  size_t shared_bytes;
} launch;

static void call_kernel(void) {
  if (launch.mapped) {
    launch.mapped_function(*launch.mapped);
  } else if (launch.stack) {
    launch.stack_function(*launch.stack);
  } else {
    launch.function(*launch.problem);
  }
}

static void run_grid(void) {
  for (uint32_t block = 0; block < gridDim.x; block += (uint32_t)launch.cluster_blocks) {
    show_progress("simulating", block, gridDim.x);
    restart_watchdog(launch.problem->k);
    reset_shared_memory(launch.cluster_blocks, launch.shared_bytes);
    run_cluster(block, launch.cluster_blocks, call_kernel);
  }
}

static bool start(int64_t blocks, int32_t cluster_blocks, int32_t threads, size_t shared_bytes) {
  if (blocks < 0 || blocks > INT32_MAX || threads < 1 || threads > MAX_BLOCK_THREADS) {
    complain("the kernel asks for %" PRId64 " blocks of %d threads; the simulator allows %d of %d",
             blocks, threads, INT32_MAX, MAX_BLOCK_THREADS);
    return false;
  }
  if (cluster_blocks < 1 || cluster_blocks > MAX_CLUSTER_BLOCKS || blocks % cluster_blocks != 0) {
    complain("the kernel asks for %" PRId64 " blocks in clusters of %d; the simulator allows whole "
             "clusters of 1 to %d",
             blocks, cluster_blocks, MAX_CLUSTER_BLOCKS);
    return false;
  }
  if (shared_bytes > SIM_SHARED_LIMIT) {
    complain("the kernel asks for %zu bytes of shared memory; the simulator allows %d",
             shared_bytes, SIM_SHARED_LIMIT);
    return false;
  }
  launch.cluster_blocks = cluster_blocks;
  launch.shared_bytes = shared_bytes;
  gridDim = (uint3){(uint32_t)blocks, 1, 1};
  blockDim = (uint3){(uint32_t)threads, 1, 1};
  return run_catching_faults(run_grid);
}

bool launch_kernel(KernelFunction function, int64_t blocks, int32_t threads, size_t shared_bytes,
                   const Gemm *problem) {
  launch.function = function;
  launch.mapped = NULL;
  launch.stack = NULL;
  launch.problem = problem;
  return start(blocks, 1, threads, shared_bytes);
}

bool launch_mapped(MappedFunction function, int64_t blocks, int32_t cluster_blocks, int32_t threads,
                   size_t shared_bytes, const MappedGemm *mapped) {
  launch.mapped_function = function;
  launch.mapped = mapped;
  launch.problem = &mapped->problem;
  return start(blocks, cluster_blocks, threads, shared_bytes);
}

bool launch_stacked(StackFunction function, int64_t blocks, int32_t threads, const Stack *stack) {
  launch.stack_function = function;
  launch.mapped = NULL;
  launch.stack = stack;
  launch.problem = &stack->problem;
  return start(blocks, 1, threads, 0);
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
