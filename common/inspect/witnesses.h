/** @file
 * The threads that had a part in a fault, the lines that they were at, and the byte that they met
 * on.
 */
#pragma once

#include "common/inspect/areas.h"
#include "common/inspect/source.h"

enum { MAX_WITNESSES = 2 };

/** One of those threads. */
typedef struct {
  uint64_t block;
  int32_t thread; ///< In it.
  const char *deed;
  Calls calls;
} Witness;

/** All that is known of a fault, besides its message. */
typedef struct {
  Witness witnesses[MAX_WITNESSES];
  int32_t witness_count;
  const Area *area; ///< NULL if no byte has a part in it.
  ptrdiff_t offset; ///< It may be out of bounds.
} Fault;

/** Begins a cluster: says how to turn its numbering of threads into blocks and threads. */
void witnesses_restart(uint64_t first_block, int32_t blocks, int32_t block_threads);

/** Names a thread for the fault that comes next. There may be two. */
void add_witness(int32_t thread, const char *deed, const Calls *calls);

/** The same for a thread of the cluster, past or present, that began with `first_block`. */
void add_witness_from(uint64_t first_block, int32_t thread, const char *deed, const Calls *calls);

/** Names that fault's byte. */
void mark_scene(const Area *area, size_t offset);

/** Whether any thread has been named. */
bool has_witness(void);

/** Prints them, after the fault's own message. */
void hear_witnesses(void);

/** The fault that ended the last launch. If none did, it has no witnesses. */
const Fault *last_fault(void);
