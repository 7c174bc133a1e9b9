/** @file
 * CUDA's qualifiers for functions and variables.
 */
#pragma once

// NOLINTBEGIN(bugprone-reserved-identifier): these names are CUDA's
#ifdef SIM_TRANSLATED
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __launch_bounds__(...) __launch_bounds__(__VA_ARGS__)
#else
#define __global__
#define __device__
#define __host__
// One copy serves every block, so the blocks of a cluster, which run at once, must use
// dynamic_shared_memory() instead. The section lets the simulator find it. The alignment overrides
// the type's, so it must be the strictest.
#define __shared__ static __attribute__((section("sim_shared"), aligned(128)))
#define __constant__
#define __launch_bounds__(...)
#endif

#define __forceinline__ inline
#define __noinline__
#define __grid_constant__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_assume(condition) ((void)0)
// NOLINTEND(bugprone-reserved-identifier)
