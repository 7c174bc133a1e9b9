/** @file
 * Launching a kernel on the simulator. It has finished when the launch returns.
 */
#pragma once

#include "common/sim/faults.h"
#include "common/sim/vector_types.h"

/** All that `<<<…>>>` says, and a little more. */
typedef struct {
  void (*run)(const void *arguments); ///< Calls the kernel.
  const void *arguments;
  dim3 grid, block;
  size_t shared_bytes;    ///< Dynamic.
  size_t opted_in;        ///< The kernel's cudaFuncAttributeMaxDynamicSharedMemorySize, or 0.
  int32_t cluster_blocks; ///< Along x.
  int32_t extra_seconds;  ///< That the watchdog allows each block.
  bool overlaps;          ///< With programmatic dependent launch.
} Launch;

/** Runs it, or refuses it as the GPU would. Whatever goes wrong is printed. */
SimOutcome run_launch(const Launch *wanted);

/** Refuses the running launch if it may not have so much static shared memory too. */
void require_shared_room(size_t static_bytes);

/** The name of the kernel that is running. */
const char *running_kernel(void);

/** Counts a fault that is no launch's own. */
void count_failure(void);

/** Counts a refusal that its caller was not told of, since `<<<…>>>` has no result, ... */
void count_silent_refusal(void);

/** ... and says whether there has been one. */
bool has_silent_refusal(void);

/** How many faults and refusals there have been. */
int64_t failure_count(void);
