// CUDA's runtime, for C and C++. common/simulate/runtime has the functions.
#pragma once

#include "driver_types.h"

#define CUDART_VERSION 13000

#ifdef __cplusplus
#define SIM_DEFAULT(value) = value
#else
#define SIM_DEFAULT(value)
#endif

SIM_BEGIN_C
cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);
const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);

cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDevice(int *device);
cudaError_t cudaSetDevice(int device);
#define cudaChooseDevice(device, wanted) ((void)(wanted), cudaGetDevice(device))
cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device);
cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device);
cudaError_t cudaRuntimeGetVersion(int *version);
#define cudaDriverGetVersion cudaRuntimeGetVersion
cudaError_t cudaDeviceSynchronize(void);
#define cudaThreadSynchronize cudaDeviceSynchronize
cudaError_t cudaDeviceReset(void);

// These are macros so as to learn the variable's name. `pointer` is the address of a pointer.
typedef enum { SIM_ON_DEVICE, SIM_ON_BOTH, SIM_ON_HOST } SimHome;
cudaError_t sim_malloc(SimHome home, const char *spelling, void *pointer, size_t bytes, ...);
cudaError_t sim_malloc_pitch(const char *spelling, void *pointer, size_t *pitch, size_t row_bytes,
                             size_t rows);
#define cudaMalloc(...) sim_malloc(SIM_ON_DEVICE, #__VA_ARGS__, __VA_ARGS__)
#define cudaMallocAsync(...) sim_malloc(SIM_ON_DEVICE, #__VA_ARGS__, __VA_ARGS__)
#define cudaMallocManaged(...) sim_malloc(SIM_ON_BOTH, #__VA_ARGS__, __VA_ARGS__)
#define cudaMallocHost(...) sim_malloc(SIM_ON_HOST, #__VA_ARGS__, __VA_ARGS__)
#define cudaHostAlloc(...) sim_malloc(SIM_ON_HOST, #__VA_ARGS__, __VA_ARGS__)
#define cudaMallocPitch(...) sim_malloc_pitch(#__VA_ARGS__, __VA_ARGS__)
cudaError_t cudaFree(void *memory);
cudaError_t cudaFreeAsync(void *memory, cudaStream_t stream);
cudaError_t cudaFreeHost(void *memory);
cudaError_t cudaHostGetDevicePointer(void *pointer, void *pinned, unsigned flags);
cudaError_t cudaHostRegister(void *memory, size_t bytes, unsigned flags);
cudaError_t cudaHostUnregister(void *memory);
cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes);

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream SIM_DEFAULT(0));
cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t row_bytes, size_t rows, cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t row_bytes, size_t rows, cudaMemcpyKind kind,
                              cudaStream_t stream SIM_DEFAULT(0));
cudaError_t cudaMemset(void *to, int byte, size_t bytes);
cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream SIM_DEFAULT(0));
cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t row_bytes, size_t rows);
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes,
                               size_t offset SIM_DEFAULT(0),
                               cudaMemcpyKind kind SIM_DEFAULT(cudaMemcpyHostToDevice));
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes,
                                 size_t offset SIM_DEFAULT(0),
                                 cudaMemcpyKind kind SIM_DEFAULT(cudaMemcpyDeviceToHost));
cudaError_t cudaGetSymbolAddress(void **address, const void *symbol);
cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol);

cudaError_t cudaStreamCreate(cudaStream_t *stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
#define cudaStreamQuery cudaStreamSynchronize
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                unsigned flags SIM_DEFAULT(0));
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data);
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data,
                                  unsigned flags);

cudaError_t cudaEventCreate(cudaEvent_t *event);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream SIM_DEFAULT(0));
cudaError_t cudaEventSynchronize(cudaEvent_t event);
#define cudaEventQuery cudaEventSynchronize
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end);

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value);
cudaError_t sim_occupancy(int *blocks, int threads, size_t shared_bytes);

// Hints to a GPU, which a CPU has no use for.
cudaError_t sim_hint(int unused, ...);
#define cudaSetDeviceFlags(...) sim_hint(0, __VA_ARGS__)
#define cudaDeviceSetCacheConfig(...) sim_hint(0, __VA_ARGS__)
#define cudaFuncSetCacheConfig(...) sim_hint(0, __VA_ARGS__)
#define cudaMemPrefetchAsync(...) sim_hint(0, __VA_ARGS__)
#define cudaDeviceSetLimit(...) sim_hint(0, __VA_ARGS__)
#define cudaStreamAttachMemAsync(...) sim_hint(0, __VA_ARGS__)
#define cudaMemAdvise(...) sim_hint(0, __VA_ARGS__)
#define cudaProfilerStart() sim_hint(0)
#define cudaProfilerStop() sim_hint(0)

// What <<<…>>> does, and then what the kernel's function does on the host.
void sim_configure(dim3 grid, dim3 block, size_t shared_bytes SIM_DEFAULT(0),
                   cudaStream_t stream SIM_DEFAULT(0));
void sim_run_kernel(void (*run)(const void *body), const void *body, size_t bytes);
__attribute__((noreturn)) void sim_give_up(const char *sentence);
SIM_END_C
