// Launching a kernel from C, through the CUDA runtime.
#include "common/cuda/failure.h"
#include "common/tensor_map.h"

#include <inttypes.h>
#include <stdarg.h>

enum { SHARED_WITHOUT_ASKING = 48 * 1024 };

void (*failure_listener)(cudaError_t error);
static Architecture newest_allowed = SM_90A;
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

static bool start(const void *entry, int64_t blocks, int32_t cluster_blocks, int32_t threads,
                  size_t shared_bytes, const void *argument) {
  if (blocks < 0 || blocks > INT32_MAX) {
    return note_failure(cudaErrorInvalidConfiguration,
                        "the launch failed: the kernel asks for %" PRId64 " blocks", blocks);
  }
  return start_grid(entry, (dim3){(uint32_t)blocks, 1, 1}, cluster_blocks,
                    (dim3){(uint32_t)threads, 1, 1}, shared_bytes, argument);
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
  return start(__extension__(const void *) function, blocks, 1, threads, shared_bytes, problem);
}

bool launch_mapped(MappedFunction function, int64_t blocks, int32_t cluster_blocks, int32_t threads,
                   size_t shared_bytes, const MappedGemm *mapped) {
  return start(__extension__(const void *) function, blocks, cluster_blocks, threads, shared_bytes,
               mapped);
}

bool launch_stacked(StackFunction function, int64_t blocks, int32_t threads, const Stack *stack) {
  return start(__extension__(const void *) function, blocks, 1, threads, 0, stack);
}

void limit_instructions(Architecture newest) {
  newest_allowed = newest;
}

bool find_card(Card *card) {
  static const enum cudaDeviceAttr wanted[] = {cudaDevAttrComputeCapabilityMajor,
                                               cudaDevAttrComputeCapabilityMinor,
                                               cudaDevAttrMultiProcessorCount};
  int found[3] = {0};
  int device = 0;
  cudaError_t error = cudaGetDevice(&device);
  for (int i = 0; error == cudaSuccess && i < 3; ++i) {
    error = cudaDeviceGetAttribute(&found[i], wanted[i], device);
  }
  const int number = found[0] * 10 + found[1];
  const Architecture has = number == 90 ? SM_90A : number >= 80 ? SM_80 : SM_75;
  *card = (Card){has < newest_allowed ? has : newest_allowed, found[2]};
  if (error != cudaSuccess) {
    return note_failure(error, "no usable GPU: %s", cudaGetErrorString(error));
  }
  return number >= 75 || note_failure(cudaErrorInvalidDevice,
                                      "the GPU is sm_%d, which is older than sm_75", number);
}

// With no card, the launch that comes next fails and says why.
int32_t resident_blocks(void) {
  Card card;
  return find_card(&card) ? card.sm_count : 1;
}
