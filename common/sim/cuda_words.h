/** @file
 * CUDA's own words, defined for the simulator, in C and in C++.
 *
 * A C compiler alone can take a kernel through these. Where common/translate reads it first, as for
 * the inspector, SIM_TRANSLATED is defined, and the qualifiers are left for that to find.
 */
#pragma once

#include "common/sim/atomics.h"
#include "common/sim/intrinsics.h"
#include "common/sim/qualifiers.h"
#include "common/sim/vector_types.h"
#include "common/sim/warp.h"

// NOLINTBEGIN(bugprone-reserved-identifier): these names are CUDA's
#define __syncthreads() sim_syncthreads(__FILE__, __LINE__)
#define __syncthreads_count(predicate) sim_syncthreads_count((predicate) != 0, __FILE__, __LINE__)
#define __syncthreads_or(predicate) (__syncthreads_count(predicate) != 0)
#define __syncthreads_and(predicate) (__syncthreads_count(!(predicate)) == 0)
#define __trap() sim_trap()
// NOLINTEND(bugprone-reserved-identifier)

SIM_BEGIN_C
extern uint3 threadIdx, blockIdx;
extern dim3 blockDim, gridDim;
#ifdef __cplusplus
constexpr int warpSize = 32;
#else
enum { warpSize = 32 };
#endif

/** Suspends this thread until the rest of its block has arrived. */
void sim_syncthreads(const char *file, int line);

/** The same, and counts the threads whose predicate holds. */
int sim_syncthreads_count(bool predicate, const char *file, int line);

/** Ends the kernel. */
__attribute__((noreturn)) void sim_trap(void);
SIM_END_C

#ifdef SIM_TRANSLATED
#include "common/sim/translated.h"
#endif
