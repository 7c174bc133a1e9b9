/** @file
 * launch_kernel(), for a kernel whose parameter is a struct of any type, and for clusters.
 */
#pragma once

#include "common/base.h"

/** What goes between CUDA C++'s `<<<` and `>>>`, in one dimension. */
typedef struct {
  int64_t blocks;
  int32_t threads;
  size_t shared_bytes;
  int32_t cluster_blocks; ///< So many neighbouring blocks run at once, as a cluster; or 1.
} LaunchConfig;

/** A `__global__` function, with its parameter's type forgotten, ... */
typedef void (*UntypedKernel)(void);

/** ... and a function that remembers it, by which the simulator calls the kernel. */
typedef void (*KernelCaller)(UntypedKernel function, const void *parameters);

/** What every launcher calls. */
EXPORTED bool launch_untyped(UntypedKernel function, KernelCaller caller, LaunchConfig config,
                             const void *parameters);

#if defined(INSPECTED) && INSPECTED
#define UNINSPECTED __attribute__((no_sanitize_coverage, no_sanitize("thread", "undefined")))
#else
#define UNINSPECTED ///< Marks a function that runs in a thread, but is no part of its kernel.
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): Type is a type
/** Defines `bool name(kernel, config, &parameters)`, for kernels that take one `Type`. */
#define DEFINE_LAUNCHER(name, Type)                                                                \
  UNINSPECTED static inline void name##_caller(UntypedKernel function, const void *parameters) {   \
    ((void (*)(Type))function)(*(const Type *)parameters);                                         \
  }                                                                                                \
  static inline bool name(void (*function)(Type), LaunchConfig config, const Type *parameters) {   \
    return launch_untyped((UntypedKernel)function, name##_caller, config, parameters);             \
  }
// NOLINTEND(bugprone-macro-parentheses)

/** Sends this thread's later launches to a `cudaStream_t`. It begins with NULL, the default. */
EXPORTED void use_stream(void *stream);

/** Whether this thread's later launches may start before the kernel ahead of them has ended. It
 * begins as false. Every kernel that is launched so must call grid_dependency_wait().
 */
EXPORTED void overlap_launches(bool overlaps);

/** How many clusters of this shape the GPU can run at once. 0 if it cannot say. */
EXPORTED int32_t active_clusters(UntypedKernel function, LaunchConfig config);

/** Why this thread's last launch, or find_gpu(), failed. */
EXPORTED const char *launch_failure(void);
