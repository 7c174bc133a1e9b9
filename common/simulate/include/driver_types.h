// The types and constants of CUDA's runtime, with the numbers that CUDA gives them.
#pragma once
#define __DRIVER_TYPES_H__ // NOLINT(bugprone-reserved-identifier): programs test for it

#include "common/sim/qualifiers.h"
#include "common/sim/vector_types.h"

// Each error's name, number and text. The simulator itself gives only some of them.
#define SIM_ERRORS(X)                                                                              \
  X(cudaSuccess, 0, "no error")                                                                    \
  X(cudaErrorInvalidValue, 1, "invalid argument")                                                  \
  X(cudaErrorMemoryAllocation, 2, "out of memory")                                                 \
  X(cudaErrorInitializationError, 3, "initialization error")                                       \
  X(cudaErrorInvalidConfiguration, 9, "invalid configuration argument")                            \
  X(cudaErrorInvalidSymbol, 13, "invalid device symbol")                                           \
  X(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")                      \
  X(cudaErrorInsufficientDriver, 35,                                                               \
    "CUDA driver version is insufficient for CUDA runtime version")                                \
  X(cudaErrorNoDevice, 100, "no CUDA-capable device is detected")                                  \
  X(cudaErrorInvalidDevice, 101, "invalid device ordinal")                                         \
  X(cudaErrorInvalidResourceHandle, 400, "invalid resource handle")                                \
  X(cudaErrorNotReady, 600, "device not ready")                                                    \
  X(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered")                      \
  X(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch")                 \
  X(cudaErrorAssert, 710, "device-side assert triggered")                                          \
  X(cudaErrorMisalignedAddress, 716, "misaligned address")                                         \
  X(cudaErrorLaunchFailure, 719, "unspecified launch failure")                                     \
  X(cudaErrorNotSupported, 801, "operation not supported")                                         \
  X(cudaErrorUnknown, 999, "unknown error")
#define SIM_ERROR_CONSTANT(name, number, words) name = (number),
typedef enum cudaError { SIM_ERRORS(SIM_ERROR_CONSTANT) } cudaError_t;

typedef enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
} cudaMemcpyKind;

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef void (*cudaHostFn_t)(void *data);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void *data);
#define CUDART_CB
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)

// Flags and hints, which change nothing here but for cudaEventDisableTiming.
enum { cudaStreamDefault, cudaStreamNonBlocking };
enum { cudaEventDefault, cudaEventBlockingSync, cudaEventDisableTiming };
enum {
  cudaHostAllocDefault,
  cudaHostAllocPortable,
  cudaHostAllocMapped,
  cudaHostAllocWriteCombined = 4
};
enum { cudaHostRegisterDefault, cudaHostRegisterPortable, cudaHostRegisterMapped };
enum { cudaMemAttachGlobal = 1, cudaMemAttachHost, cudaMemAttachSingle = 4 };
enum {
  cudaDeviceScheduleAuto,
  cudaDeviceScheduleSpin,
  cudaDeviceScheduleYield,
  cudaDeviceScheduleBlockingSync = 4,
  cudaDeviceMapHost = 8
};
enum { cudaCpuDeviceId = -1 };
enum {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1,
  cudaSharedmemCarveoutMaxShared = 100
};
enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited
};
enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
};
enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseSetPreferredLocation = 3,
  cudaMemAdviseSetAccessedBy = 5
};
enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };
enum cudaMemLocationType { cudaMemLocationTypeDevice = 1, cudaMemLocationTypeHost };
typedef struct cudaMemLocation {
  enum cudaMemLocationType type;
  int id;
} cudaMemLocation;

typedef enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout
} cudaFuncAttribute;

// Each attribute of a device, its number, and the property that it equals.
#define SIM_ATTRIBUTES(X)                                                                          \
  X(MaxThreadsPerBlock, 1, maxThreadsPerBlock)                                                     \
  X(MaxBlockDimX, 2, maxThreadsDim[0])                                                             \
  X(MaxBlockDimY, 3, maxThreadsDim[1])                                                             \
  X(MaxBlockDimZ, 4, maxThreadsDim[2])                                                             \
  X(MaxGridDimX, 5, maxGridSize[0])                                                                \
  X(MaxGridDimY, 6, maxGridSize[1])                                                                \
  X(MaxGridDimZ, 7, maxGridSize[2])                                                                \
  X(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                                                 \
  X(TotalConstantMemory, 9, totalConstMem)                                                         \
  X(WarpSize, 10, warpSize)                                                                        \
  X(MaxRegistersPerBlock, 12, regsPerBlock)                                                        \
  X(ClockRate, 13, clockRate)                                                                      \
  X(GpuOverlap, 15, deviceOverlap)                                                                 \
  X(MultiProcessorCount, 16, multiProcessorCount)                                                  \
  X(KernelExecTimeout, 17, kernelExecTimeoutEnabled)                                               \
  X(Integrated, 18, integrated)                                                                    \
  X(CanMapHostMemory, 19, canMapHostMemory)                                                        \
  X(ComputeMode, 20, computeMode)                                                                  \
  X(ConcurrentKernels, 31, concurrentKernels)                                                      \
  X(MemoryClockRate, 36, memoryClockRate)                                                          \
  X(GlobalMemoryBusWidth, 37, memoryBusWidth)                                                      \
  X(L2CacheSize, 38, l2CacheSize)                                                                  \
  X(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)                                  \
  X(AsyncEngineCount, 40, asyncEngineCount)                                                        \
  X(UnifiedAddressing, 41, unifiedAddressing)                                                      \
  X(ComputeCapabilityMajor, 75, major)                                                             \
  X(ComputeCapabilityMinor, 76, minor)                                                             \
  X(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor)                              \
  X(MaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor)                                      \
  X(ManagedMemory, 83, managedMemory)                                                              \
  X(ConcurrentManagedAccess, 89, concurrentManagedAccess)                                          \
  X(CooperativeLaunch, 95, cooperativeLaunch)                                                      \
  X(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)                                      \
  X(MaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor)
#define SIM_ATTRIBUTE_CONSTANT(name, number, property) cudaDevAttr##name = (number),
typedef enum cudaDeviceAttr { SIM_ATTRIBUTES(SIM_ATTRIBUTE_CONSTANT) } cudaDeviceAttr;

// With those that CUDA 13 dropped, such as clockRate, which older books use.
typedef struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  int major, minor, multiProcessorCount, warpSize;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, regsPerBlock, regsPerMultiprocessor;
  int clockRate, memoryClockRate, memoryBusWidth, l2CacheSize;
  int computeMode, integrated, ECCEnabled, kernelExecTimeoutEnabled, cooperativeLaunch;
  int canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
  int concurrentKernels, deviceOverlap, asyncEngineCount;
  // The rest are 0: the simulator has no bus, and no textures.
  int pciBusID, pciDeviceID, pciDomainID, tccDriver, isMultiGpuBoard;
  int computePreemptionSupported, cooperativeMultiDeviceLaunch;
  int maxTexture1D, maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2],
      maxTexture2DLayered[3];
  size_t surfaceAlignment;
} cudaDeviceProp;
