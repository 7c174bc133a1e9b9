// The course's launches, on the simulator.
#include "common/launch.h"

#include "common/device.h"
#include "common/gpu.h"
#include "common/sim/gpus.h"
#include "common/sim/launch.h"

#include <inttypes.h>

typedef struct {
  UntypedKernel function;
  KernelCaller caller;
  const void *parameters;
} Call;

static int32_t extra_seconds;
static bool overlapping;
static Architecture newest_allowed = SM_90A;

void device_expect_depth(int32_t k) {
  extra_seconds = k / 1000;
}

static void call_kernel(const void *arguments) {
  const Call *call = arguments;
  call->caller(call->function, call->parameters);
}

// As on a GPU, it opts in only if the dynamic shared memory alone needs that.
static bool start(Call call, dim3 grid, int32_t cluster_blocks, dim3 block, size_t shared_bytes) {
  return grid.x == 0 || grid.y == 0 ||
         run_launch(&(Launch){call_kernel, &call, grid, block, shared_bytes,
                              shared_bytes > SHARED_WITHOUT_OPTING_IN ? shared_bytes : 0,
                              cluster_blocks, extra_seconds, overlapping}) == SIM_FINISHED;
}

bool launch_untyped(UntypedKernel function, KernelCaller caller, LaunchConfig config,
                    const void *parameters) {
  if (config.blocks < 0 || config.blocks > INT32_MAX) {
    complain("the launch is refused: it asks for %" PRId64 " blocks, and a GPU allows %d",
             config.blocks, INT32_MAX);
    count_failure();
    return false;
  }
  return start((Call){function, caller, parameters}, (dim3){(uint32_t)config.blocks, 1, 1},
               config.cluster_blocks, (dim3){(uint32_t)config.threads, 1, 1}, config.shared_bytes);
}

DEFINE_LAUNCHER(launch_gemm, Gemm)

bool launch_kernel(KernelFunction function, int64_t blocks, int32_t threads, size_t shared_bytes,
                   const Gemm *problem) {
  return launch_gemm(function, (LaunchConfig){blocks, threads, shared_bytes, 1}, problem);
}

bool launch_kernel_3d(KernelFunction function, dim3 grid, dim3 block, size_t shared_bytes,
                      const Gemm *problem) {
  grid.z += grid.z == 0;
  block.y += block.y == 0;
  block.z += block.z == 0;
  return start((Call){(UntypedKernel)function, launch_gemm_caller, problem}, grid, 1, block,
               shared_bytes);
}

void limit_instructions(Architecture newest) {
  newest_allowed = newest;
}

bool find_gpu(Gpu *gpu) {
  *gpu = (Gpu){newest_allowed, resident_blocks(), 0};
  return true;
}

void use_stream(void *stream) {
  (void)stream; // a launch has finished when it returns
}

void overlap_launches(bool overlaps) {
  overlapping = overlaps; // only the inspector can tell
}

int32_t active_clusters(UntypedKernel function, LaunchConfig config) {
  (void)function;
  const int32_t per_sm = (int32_t)((size_t)simulated_gpu->block_shared_bytes / config.shared_bytes);
  return resident_blocks() * per_sm / config.cluster_blocks;
}

const char *launch_failure(void) {
  return "the simulator stopped the kernel";
}

int32_t resident_blocks(void) {
  return 4; // so few that a small problem gives each block several tiles
}
