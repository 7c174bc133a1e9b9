/** @file
 * The threads that had a part in a fault, and the lines that they were at.
 */
#pragma once

#include "common/inspect/source.h"

/** Begins a cluster: says how to turn its numbering of threads into blocks and threads. */
void witnesses_restart(uint64_t first_block, int32_t blocks, int32_t block_threads);

/** Names a thread for the fault that comes next. There may be two. */
void add_witness(int32_t thread, const char *deed, const Calls *calls);

/** The same for a thread of the cluster, past or present, that began with `first_block`. */
void add_witness_from(uint64_t first_block, int32_t thread, const char *deed, const Calls *calls);

/** Whether any has been named. */
bool has_witness(void);

/** Prints them, after the fault's own message. */
void hear_witnesses(void);
