// Launching a kernel from C, through the CUDA runtime.
#include "common/launch.h"

#include "common/cuda/default_stream.h"
#include "common/cuda/failure.h"
#include "common/gemm.h"

#include <inttypes.h>
#include <stdarg.h>

enum { SHARED_WITHOUT_ASKING = 48 * 1024 };

void (*failure_listener)(cudaError_t error);
cudaStream_t default_stream;
static _Thread_local cudaStream_t stream_in_use;
static _Thread_local bool overlapping;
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

void overlap_launches(bool overlaps) {
  overlapping = overlaps;
}

static cudaError_t allow_shared(const void *entry, size_t bytes) {
  return bytes > SHARED_WITHOUT_ASKING
             ? cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize, (int)bytes)
             : cudaSuccess;
}

static cudaLaunchAttribute cluster_of(int32_t blocks) {
  return (cudaLaunchAttribute){.id = cudaLaunchAttributeClusterDimension,
                               .val.clusterDim = {(uint32_t)blocks, 1, 1}};
}

int32_t active_clusters(UntypedKernel function, LaunchConfig config) {
  const void *entry = __extension__(const void *) function;
  cudaLaunchAttribute cluster = cluster_of(config.cluster_blocks);
  const cudaLaunchConfig_t one_cluster = {.gridDim = {(uint32_t)config.cluster_blocks, 1, 1},
                                          .blockDim = {(uint32_t)config.threads, 1, 1},
                                          .dynamicSmemBytes = config.shared_bytes,
                                          .attrs = &cluster,
                                          .numAttrs = 1};
  int count = 0;
  return allow_shared(entry, config.shared_bytes) == cudaSuccess &&
                 cudaOccupancyMaxActiveClusters(&count, entry, &one_cluster) == cudaSuccess
             ? count
             : 0;
}

// Code that was compiled for an older GPU has no grid_dependency_wait() in it, even on a new one.
// Asking is slow, so the latest answers are kept. If it fails, so will the launch, and say why.
static bool can_wait(const void *entry) {
  enum { ANSWERS = 61 };
  static _Thread_local struct {
    const void *entry;
    int device, ptx_version;
  } answers[ANSWERS];
  const size_t i = (uintptr_t)entry % ANSWERS;
  int device = 0;
  struct cudaFuncAttributes compiled;
  if (cudaGetDevice(&device) != cudaSuccess) {
    return false;
  }
  if (answers[i].entry != entry || answers[i].device != device) {
    if (cudaFuncGetAttributes(&compiled, entry) != cudaSuccess) {
      return false;
    }
    answers[i].entry = entry, answers[i].device = device;
    answers[i].ptx_version = compiled.ptxVersion;
  }
  return answers[i].ptx_version >= 90;
}

static bool start_grid(const void *entry, dim3 grid, int32_t cluster_blocks, dim3 block,
                       size_t shared_bytes, const void *argument) {
  const int64_t blocks = (int64_t)grid.x * grid.y * grid.z;
  cudaError_t error = allow_shared(entry, shared_bytes);
  cudaLaunchAttribute attributes[2];
  uint32_t count = 0;
  if (cluster_blocks != 1) {
    attributes[count++] = cluster_of(cluster_blocks);
  }
  // [overlap]
  if (overlapping && can_wait(entry)) {
    attributes[count++] =
        (cudaLaunchAttribute){.id = cudaLaunchAttributeProgrammaticStreamSerialization,
                              .val.programmaticStreamSerializationAllowed = 1};
  }
  // [overlap]
  if (error == cudaSuccess && blocks > 0) {
    const cudaLaunchConfig_t config = {.gridDim = grid,
                                       .blockDim = block,
                                       .dynamicSmemBytes = shared_bytes,
                                       .stream = stream_in_use ? stream_in_use : default_stream,
                                       .attrs = attributes,
                                       .numAttrs = count};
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
