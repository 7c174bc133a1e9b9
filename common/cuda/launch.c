// Launching a kernel from C, through the CUDA runtime.
#include "common/launch.h"

#include "common/cuda/failure.h"
#include "common/gemm.h"

#include <inttypes.h>
#include <stdarg.h>

enum { SHARED_WITHOUT_ASKING = 48 * 1024 };

void (*failure_listener)(cudaError_t error);
static _Thread_local cudaStream_t stream_in_use;
static _Thread_local char failure[400];

bool note_failure(cudaError_t error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(failure, sizeof failure, format, arguments);
  va_end(arguments);
  if (failure_listener) {
    failure_listener(error);
  }
  return false;
}

const char *launch_failure(void) {
  return failure;
}

void use_stream(void *stream) {
  stream_in_use = stream;
}

static bool start_grid(const void *entry, dim3 grid, int32_t cluster_blocks, dim3 block,
                       size_t shared_bytes, const void *argument) {
  const int64_t blocks = (int64_t)grid.x * grid.y * grid.z;
  cudaError_t error = cudaSuccess;
  if (shared_bytes > SHARED_WITHOUT_ASKING) {
    error =
        cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize, (int)shared_bytes);
  }
  if (error == cudaSuccess && blocks > 0) {
    cudaLaunchAttribute cluster = {.id = cudaLaunchAttributeClusterDimension,
                                   .val.clusterDim = {(uint32_t)cluster_blocks, 1, 1}};
    const cudaLaunchConfig_t config = {.gridDim = grid,
                                       .blockDim = block,
                                       .dynamicSmemBytes = shared_bytes,
                                       .stream = stream_in_use,
                                       .attrs = &cluster,
                                       .numAttrs = cluster_blocks != 1};
    error = cudaLaunchKernelExC(&config, entry, (void *[]){(void *)argument});
  }
  return error == cudaSuccess ||
         note_failure(error,
                      "the launch failed: %s. The kernel asks for %" PRId64 " blocks of %u threads "
                      "and %zu bytes of shared memory",
                      cudaGetErrorString(error), blocks, block.x * block.y * block.z, shared_bytes);
}

bool launch_untyped(UntypedKernel function, KernelCaller caller, LaunchConfig config,
                    const void *parameters) {
  (void)caller;
  if (config.blocks < 0 || config.blocks > INT32_MAX) {
    return note_failure(cudaErrorInvalidConfiguration,
                        "the launch failed: the kernel asks for %" PRId64 " blocks", config.blocks);
  }
  return start_grid(__extension__(const void *) function, (dim3){(uint32_t)config.blocks, 1, 1},
                    config.cluster_blocks, (dim3){(uint32_t)config.threads, 1, 1},
                    config.shared_bytes, parameters);
}

bool launch_kernel_3d(KernelFunction function, dim3 grid, dim3 block, size_t shared_bytes,
                      const Gemm *problem) {
  grid.z += grid.z == 0;
  block.y += block.y == 0;
  block.z += block.z == 0;
  return start_grid(__extension__(const void *) function, grid, 1, block, shared_bytes, problem);
}

bool launch_kernel(KernelFunction function, int64_t blocks, int32_t threads, size_t shared_bytes,
                   const Gemm *problem) {
  return launch_untyped((UntypedKernel)function, NULL,
                        (LaunchConfig){blocks, threads, shared_bytes, 1}, problem);
}
