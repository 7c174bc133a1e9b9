// A trial runs an instruction on random bits, and leaves all that it produced in D.
#pragma once

#include "common/cuda_c.h"
#include "common/gemm.h"
#include "common/isa/tensor_map.h"

enum { TRIAL_BYTES = 128 * 1024 }; // of A, which is random; of D; and of shared memory at most

typedef struct {
  TensorMap a, b, d;
  Gemm problem;
} MappedGemm;

typedef struct {
  KernelFunction function;
  void (*mapped_function)(
      MappedGemm mapped);  // if it uses the maps: A as bytes, A as words, and D as words
  int32_t blocks, threads; // the blocks are one cluster
  size_t shared_bytes;
  Architecture needs;
} Trial;

// The mapped matrices. Their rows end inside a piece of 16 bytes.
enum { MAP_ROWS = 21, MAP_BYTE_COLS = 157, MAP_WORD_COLS = 41, MAP_PITCH = 208, MAP_BOX_ROWS = 16 };

// Fills the block's shared memory from A.
static __device__ __forceinline__ int8_t *random_shared(const Gemm *problem, uint32_t bytes) {
  int8_t *shared = (int8_t *)dynamic_shared_memory();
  for (uint32_t i = threadIdx.x; i < bytes; i += blockDim.x) {
    shared[i] = problem->a[i];
  }
  return shared;
}

// Copies it to this block's part of D.
static __device__ __forceinline__ void dump_shared(const Gemm *problem, uint32_t bytes) {
  __syncthreads();
  for (uint32_t i = threadIdx.x; i < bytes; i += blockDim.x) {
    ((int8_t *)problem->d)[blockIdx.x * bytes + i] = ((const int8_t *)dynamic_shared_memory())[i];
  }
}

// This thread's `count` words of A, and of D.
static __device__ __forceinline__ const uint32_t *own_input(const Gemm *problem, size_t count) {
  return (const uint32_t *)problem->a + threadIdx.x * count;
}

static __device__ __forceinline__ int32_t *own_output(const Gemm *problem, size_t count) {
  return (int32_t *)problem->d + threadIdx.x * count;
}
