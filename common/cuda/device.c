// A GPU as a device, through the CUDA runtime.
#include "common/device.h"

#include "common/status.h"

#include <cuda_runtime_api.h>
#include <inttypes.h>
#include <stdio.h>

enum { OLDEST_ARCHITECTURE = 75, SHARED_WITHOUT_ASKING = 48 * 1024 };

static struct cudaDeviceProp card;
static cudaEvent_t timer_start, timer_stop;
static bool kernel_failed; // from then on, every call to CUDA only repeats the error

#define CUDA_CHECK(call) require_cuda_success((call), #call)

static void require_cuda_success(cudaError_t error, const char *call) {
  if (error != cudaSuccess) {
    fail(STATUS_FAILED, "%s: %s", call, cudaGetErrorString(error));
  }
}

static int architecture(void) {
  return card.major * 10 + card.minor;
}

__attribute__((noreturn)) static void cannot_run(const char *why, const char *chapter) {
  fail(STATUS_CANNOT_RUN,
       "no usable GPU: %s.\nThe simulator runs the same kernel on the CPU:\n"
       "    make build/cpu/%s && build/cpu/%s",
       why, chapter, chapter);
}

bool device_is_simulated(void) {
  return false;
}

Device device_open(int32_t index, const char *chapter) {
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  if (error != cudaSuccess) {
    cannot_run(cudaGetErrorString(error), chapter);
  }
  if (index >= count) {
    fail(STATUS_BAD_INPUT, "--device %d: this machine's GPUs are 0 to %d", index, count - 1);
  }
  CUDA_CHECK(cudaGetDeviceProperties(&card, index));
  if (architecture() < OLDEST_ARCHITECTURE) {
    char why[400];
    snprintf(why, sizeof why, "the %s is sm_%d, and the course needs sm_%d or later", card.name,
             architecture(), OLDEST_ARCHITECTURE);
    cannot_run(why, chapter);
  }
  CUDA_CHECK(cudaSetDevice(index));
  CUDA_CHECK(cudaEventCreate(&timer_start));
  CUDA_CHECK(cudaEventCreate(&timer_stop));

  Device device = {.sm_count = card.multiProcessorCount, .cache_bytes = (size_t)card.l2CacheSize};
  size_t total_bytes = 0;
  CUDA_CHECK(cudaMemGetInfo(&device.free_bytes, &total_bytes));
  snprintf(device.name, sizeof device.name, "%s", card.name);
  snprintf(device.toolkit, sizeof device.toolkit, "CUDA %d.%d", CUDART_VERSION / 1000,
           CUDART_VERSION % 1000 / 10);
  return device;
}

void *device_alloc(size_t bytes) {
  void *memory = NULL;
  CUDA_CHECK(cudaMalloc(&memory, bytes > 0 ? bytes : 1));
  return memory;
}

void device_free(void *memory) {
  if (!kernel_failed) {
    CUDA_CHECK(cudaFree(memory));
  }
}

void device_copy(void *to, const void *from, size_t bytes) {
  CUDA_CHECK(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
}

bool device_finish(void) {
  const cudaError_t error = cudaDeviceSynchronize();
  if (error != cudaSuccess) {
    kernel_failed = true;
    complain("the kernel failed: %s. compute-sanitizer can name the line.",
             cudaGetErrorString(error));
  }
  return error == cudaSuccess;
}

void device_timer_start(void) {
  CUDA_CHECK(cudaEventRecord(timer_start, NULL));
}

double device_timer_stop(void) {
  float milliseconds = 0;
  CUDA_CHECK(cudaEventRecord(timer_stop, NULL));
  CUDA_CHECK(cudaEventSynchronize(timer_stop));
  CUDA_CHECK(cudaEventElapsedTime(&milliseconds, timer_start, timer_stop));
  return (double)milliseconds * 1e3;
}

// Says what the kernel asked for beside what the card has.
static void explain_launch(cudaError_t error, int64_t blocks, int32_t threads,
                           size_t shared_bytes) {
  if (error == cudaErrorNoKernelImageForDevice || error == cudaErrorUnsupportedPtxVersion) {
    fail(STATUS_CANNOT_RUN,
         "this program was built for ARCH=%s, and the %s is sm_%d. Build it again:\n"
         "    make ARCH=%d",
         BUILT_FOR, card.name, architecture(), architecture());
  }
  complain("the launch failed: %s. The kernel asks for %" PRId64 " blocks of %d threads and %zu "
           "bytes of shared memory; the %s allows %d blocks, %d threads and %zu bytes.",
           cudaGetErrorString(error), blocks, threads, shared_bytes, card.name, card.maxGridSize[0],
           card.maxThreadsPerBlock, card.sharedMemPerBlockOptin);
}

bool launch_kernel(KernelFunction function, int64_t blocks, int32_t threads, size_t shared_bytes,
                   const Gemm *problem) {
  const void *entry = __extension__(const void *) function;
  cudaError_t error =
      blocks < 0 || blocks > INT32_MAX ? cudaErrorInvalidConfiguration : cudaSuccess;
  if (error == cudaSuccess && shared_bytes > SHARED_WITHOUT_ASKING) {
    error =
        cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize, (int)shared_bytes);
  }
  if (error == cudaSuccess && blocks > 0) {
    void *arguments[] = {(void *)problem};
    error = cudaLaunchKernel(entry, (dim3){(uint32_t)blocks, 1, 1}, (dim3){(uint32_t)threads, 1, 1},
                             arguments, shared_bytes, NULL);
  }
  if (error != cudaSuccess) {
    explain_launch(error, blocks, threads, shared_bytes);
  }
  return error == cudaSuccess;
}
