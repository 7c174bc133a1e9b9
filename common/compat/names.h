// Names that files written for release 10448c0 use without including anything for them. Make and
// build/lab put this before every kernel file.
#pragma once

#define DEVICE_INLINE static __device__ __forceinline__
#define HOST_DEVICE_INLINE static __host__ __device__ __forceinline__

#if defined(__NVCC__) && defined(__CUDA_ARCH__)
#define UNROLL _Pragma("unroll")
#define UNROLL_TWICE _Pragma("unroll 2")
#define KEEP_ROLLED _Pragma("unroll 1")
#else
#define UNROLL
#define UNROLL_TWICE
#define KEEP_ROLLED
#endif
