/** @file
 * The few words that let one kernel file compile twice: by nvcc for the GPU, and by a plain C
 * compiler for the simulator.
 */
#pragma once

#include "common/base.h"

#ifdef __CUDACC__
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

/** A function for kernels to call. nvcc pastes it into its caller, so that constants fold away. */
#define DEVICE_INLINE SIM_DEVICE_FUNCTION
/** The same, for an instruction or its meaning. The inspector does not look inside. */
#define ISA_INLINE SIM_ISA_FUNCTION
/** The same, for a large one with many callers, of which the inspector then compiles one copy. It
 * must not take or return a struct by value. */
#define BULKY_INLINE static inline
/** A function for the host to call too. */
#define HOST_DEVICE_INLINE DEVICE_INLINE
#endif

#ifdef __CUDA_ARCH__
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

enum { WARP_THREADS = 32 /**< Threads that execute an instruction together. */ };

/** This thread's number within its warp. */
DEVICE_INLINE int32_t lane_index(void) {
  return (int32_t)(threadIdx.x % WARP_THREADS);
}
