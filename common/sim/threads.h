/** @file
 * The threads of the running cluster, and the order in which they take turns.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_BLOCK_THREADS = 1024, MAX_CLUSTER_BLOCKS = 4 };

/** Runs `body` to its end in each thread of `blocks` blocks, numbered from `first_block`. */
void run_cluster(uint32_t first_block, int32_t blocks, void (*body)(void));

/** The running thread's number in its cluster. */
int32_t running_thread(void);

/** Whether the cluster has a block `rank`, with a thread that has not returned. */
bool block_is_running(int32_t rank);

/** Whether any thread sleeps on this mbarrier. */
bool has_sleeper(const void *barrier);
