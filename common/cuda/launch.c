// Launching a kernel from C, through the CUDA runtime.
#include "common/cuda/card.h"
#include "common/tensor_map.h"

#include <inttypes.h>

enum { SHARED_WITHOUT_ASKING = 48 * 1024 };

// Says what the kernel asked for beside what the card has.
static void explain_launch(cudaError_t error, int64_t blocks, int32_t threads,
                           size_t shared_bytes) {
  const struct cudaDeviceProp *card = open_card();
  if (error == cudaErrorNoKernelImageForDevice || error == cudaErrorUnsupportedPtxVersion) {
    fail(STATUS_CANNOT_RUN,
         "this program was built for ARCH=%s, and the %s is sm_%d. Build it again:\n"
         "    make ARCH=%d",
         BUILT_FOR, card->name, card_architecture(), card_architecture());
  }
  complain("the launch failed: %s. The kernel asks for %" PRId64 " blocks of %d threads and %zu "
           "bytes of shared memory; the %s allows %d blocks, %d threads and %zu bytes.",
           cudaGetErrorString(error), blocks, threads, shared_bytes, card->name,
           card->maxGridSize[0], card->maxThreadsPerBlock, card->sharedMemPerBlockOptin);
}

static bool start(const void *entry, int64_t blocks, int32_t cluster_blocks, int32_t threads,
                  size_t shared_bytes, const void *argument) {
  cudaError_t error =
      blocks < 0 || blocks > INT32_MAX ? cudaErrorInvalidConfiguration : cudaSuccess;
  if (error == cudaSuccess && shared_bytes > SHARED_WITHOUT_ASKING) {
    error =
        cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize, (int)shared_bytes);
  }
  if (error == cudaSuccess && blocks > 0) {
    cudaLaunchAttribute cluster = {.id = cudaLaunchAttributeClusterDimension,
                                   .val.clusterDim = {(uint32_t)cluster_blocks, 1, 1}};
    const cudaLaunchConfig_t config = {.gridDim = {(uint32_t)blocks, 1, 1},
                                       .blockDim = {(uint32_t)threads, 1, 1},
                                       .dynamicSmemBytes = shared_bytes,
                                       .attrs = &cluster,
                                       .numAttrs = cluster_blocks != 1};
    error = cudaLaunchKernelExC(&config, entry, (void *[]){(void *)argument});
  }
  if (error != cudaSuccess) {
    explain_launch(error, blocks, threads, shared_bytes);
  }
  return error == cudaSuccess;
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

int32_t resident_blocks(void) {
  return open_card()->multiProcessorCount;
}
