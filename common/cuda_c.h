/** @file
 * The few words that let one kernel file compile twice: by nvcc for the GPU, and by a plain C
 * compiler for the simulator.
 */
#pragma once

#include "common/base.h"

#ifdef __NVCC__
#define DEVICE_INLINE static __device__ __forceinline__
#define HOST_DEVICE_INLINE static __host__ __device__ __forceinline__
#define ISA_INLINE DEVICE_INLINE
#define BULKY_INLINE DEVICE_INLINE
#define WATCH_INSTRUCTION(operation)

/** The block's share of the `shared_bytes` that were asked for at launch. */
DEVICE_INLINE void *dynamic_shared_memory(void) {
  extern __shared__ __align__(1024) uint4 dynamic_shared[];
  return dynamic_shared;
}
#else
#include "common/sim/cuda_words.h"
#include "common/sim/models.h"
#include "common/tensor_map.h" // released files may count on it

/** A function for kernels to call. nvcc pastes it into its caller, so that constants fold away. */
#define DEVICE_INLINE static __device__ inline
/** The same, for an instruction or its meaning. The inspector does not look inside. */
#define ISA_INLINE SIM_ISA_FUNCTION
/** The same, for a large one with many callers, of which the inspector then compiles one copy. It
 * must not take or return a struct by value. */
#define BULKY_INLINE static inline
/** A function for the host to call too. */
#define HOST_DEVICE_INLINE static __host__ __device__ inline
#endif

#if defined(__NVCC__) && defined(__CUDA_ARCH__)
#define UNROLL _Pragma("unroll")
#define UNROLL_TWICE _Pragma("unroll 2")
#define KEEP_ROLLED _Pragma("unroll 1")
#else
/** Writes out every turn of the next loop, which makes its counter a constant. */
#define UNROLL
/** Writes out its turns in pairs. */
#define UNROLL_TWICE
/** Keeps the next loop a loop. */
#define KEEP_ROLLED
#endif

/** This thread's number within its warp. */
DEVICE_INLINE int32_t lane_index(void) {
  return (int32_t)(threadIdx.x % WARP_THREADS);
}
