#include "common/simulate/runtime/runtime.h"

#include "common/sim/gpus.h"
#include "common/sim/intrinsics.h"
#include "common/sim/threads.h"

enum { REGISTERS = 64 * 1024, CONSTANT_BYTES = 64 * 1024, RESERVED_SHARED_BYTES = 1024 };

cudaError_t cudaGetDeviceCount(int *count) {
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
  *device = 0;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  return device == 0 ? cudaSuccess : set_error(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
  *can = false;
  return cudaSetDevice(device | peer);
}

cudaError_t cudaRuntimeGetVersion(int *version) {
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
  const GpuModel *gpu = simulated_gpu;
  *properties = (cudaDeviceProp){
      .totalGlobalMem = (size_t)gpu->memory_gib << 30,
      .totalConstMem = CONSTANT_BYTES,
      .memPitch = INT32_MAX,
      .textureAlignment = 512,
      .sharedMemPerBlock = SHARED_WITHOUT_OPTING_IN,
      .sharedMemPerBlockOptin = (size_t)gpu->block_shared_bytes,
      .sharedMemPerMultiprocessor = (size_t)gpu->sm_shared_bytes,
      .major = gpu->architecture / 10,
      .minor = gpu->architecture % 10,
      .multiProcessorCount = gpu->sm_count,
      .warpSize = WARP_THREADS,
      .maxThreadsPerBlock = MAX_BLOCK_THREADS,
      .maxThreadsDim = {MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, MAX_BLOCK_DEPTH},
      .maxGridSize = {INT32_MAX, MAX_GRID_HEIGHT, MAX_GRID_HEIGHT},
      .maxThreadsPerMultiProcessor = gpu->sm_threads,
      .maxBlocksPerMultiProcessor = gpu->sm_blocks,
      .regsPerBlock = REGISTERS,
      .regsPerMultiprocessor = REGISTERS,
      .clockRate = gpu->clock_mhz * 1000,
      .memoryClockRate = gpu->memory_mhz * 1000,
      .memoryBusWidth = gpu->bus_bits,
      .l2CacheSize = gpu->cache_mib << 20,
      .canMapHostMemory = true,
      .unifiedAddressing = true,
      .managedMemory = true,
      .concurrentManagedAccess = true,
      .concurrentKernels = true,
      .deviceOverlap = true,
      .asyncEngineCount = 2,
  };
  snprintf(properties->name, sizeof properties->name, "Simulated %s", gpu->name);
  return cudaSetDevice(device);
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  cudaDeviceProp properties;
  const cudaError_t error = cudaGetDeviceProperties(&properties, device);
#define CASE(name, number, property)                                                               \
  case number:                                                                                     \
    *value = (int)properties.property;                                                             \
    return error;
  switch (attribute) { SIM_ATTRIBUTES(CASE) }
  return set_error(cudaErrorInvalidValue);
}

// The simulator knows neither a kernel's registers, nor its static shared memory until it runs.
cudaError_t sim_occupancy(int *blocks, int threads, size_t shared_bytes) {
  const GpuModel *gpu = simulated_gpu;
  if (threads < 1) {
    return set_error(cudaErrorInvalidValue);
  }
  const size_t each = shared_bytes + (gpu->architecture >= 80 ? RESERVED_SHARED_BYTES : 0);
  const int by_threads = gpu->sm_threads / WARP_THREADS / ((threads - 1) / WARP_THREADS + 1);
  const int by_memory = each > 0 ? (int)((size_t)gpu->sm_shared_bytes / each) : INT32_MAX;
  *blocks = threads > MAX_BLOCK_THREADS ? 0 : min(min(by_threads, by_memory), gpu->sm_blocks);
  return cudaSuccess;
}
