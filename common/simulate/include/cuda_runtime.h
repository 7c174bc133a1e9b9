// What nvcc includes before every .cu file. A .cpp or .c file gets only the runtime from it.
#pragma once
#define __CUDA_RUNTIME_H__ // NOLINT(bugprone-reserved-identifier): programs test for it

#include "cuda_runtime_api.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __cplusplus
#include <cstring>

template <class T>
cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol((const void *)&symbol, from, bytes, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, (const void *)&symbol, bytes, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t = 0) {
  return cudaMemcpyToSymbol(symbol, from, bytes, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t = 0) {
  return cudaMemcpyFromSymbol(to, symbol, bytes, offset, kind);
}

template <class T> cudaError_t cudaGetSymbolAddress(void **address, const T &symbol) {
  return cudaGetSymbolAddress(address, (const void *)&symbol);
}

template <class T> cudaError_t cudaGetSymbolSize(size_t *bytes, const T &symbol) {
  return cudaGetSymbolSize(bytes, (const void *)&symbol);
}

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}

template <class T>
cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value) {
  return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T, int threads,
                                                          size_t shared_bytes) {
  return sim_occupancy(blocks, threads, shared_bytes);
}

template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *grid, int *threads, T, size_t shared_bytes = 0,
                                               int most_threads = 0) {
  int sms = 0;
  *threads = most_threads > 0 && most_threads < 1024 ? most_threads : 1024;
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  const cudaError_t error = sim_occupancy(grid, *threads, shared_bytes);
  *grid *= sms;
  return error;
}

#if defined(INSPECTED) && INSPECTED
extern "C" void *watched_memcpy(void *to, const void *from, size_t bytes) noexcept;
extern "C" void *watched_memset(void *to, int value, size_t bytes) noexcept;
namespace std {
using ::watched_memcpy;
using ::watched_memset;
} // namespace std
#define memcpy watched_memcpy
#define memset watched_memset
#endif

#ifdef __CUDACC__
#include "sim_launch.h"

#include "common/sim/cuda_words.h"

// The CPU's time, like clock()'s: it says nothing about a GPU.
inline long long clock64() {
  return clock();
}
#endif
#endif
