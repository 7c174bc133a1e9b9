/** @file
 * The threads of the running cluster, and the order in which they take turns.
 */
#pragma once

#include "common/sim/watch.h"

enum { MAX_BLOCK_THREADS = 1024, MAX_CLUSTER_BLOCKS = 8 };

/** Runs `body` to its end in each thread of `blocks` blocks, numbered from `first_block`. */
void run_cluster(uint64_t first_block, int32_t blocks, void (*body)(void));

/** Whether the caller is a thread of a kernel, and not the host. */
bool is_in_kernel(void);

/** Says that the host is running again, whether or not the kernel finished. */
void leave_kernel(void);

/** The running thread's number in its cluster, ... */
int32_t running_thread(void);

/** ... and in its warp. */
int32_t running_lane(void);

/** The running block's number in its grid. */
uint64_t running_block(void);

/** The threads in a block. */
int32_t threads_per_block(void);

/** Whether the cluster has a block `rank`, with a thread that has not returned. */
bool block_is_running(int32_t rank);

/** Whether any thread sleeps on this mbarrier. */
bool has_sleeper(const void *barrier);

/** Counts a try of the running thread's that changed nothing, and gives its count. */
uint32_t count_idle_try(void);
