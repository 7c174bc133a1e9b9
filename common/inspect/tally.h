/** @file
 * The counts of a run, added up for each line of the source and for each operation.
 */
#pragma once

#include "common/inspect/sites.h"

/** What one line has spent on one operation, in one memory. */
typedef struct {
  Line line;
  Operation operation;
  const char *memory;
  Counts counts;
} LineCounts;

/** The whole run. */
typedef struct {
  LineCounts *lines; ///< By operation, then file, then line, then memory. The caller frees it.
  size_t line_count;
  Counts totals[OP_COUNT];
} Tally;

/** Sets every count to zero. */
void tally_restart(void);

/** Counts a cluster of blocks as it begins, ... */
void tally_cluster(uint32_t first_block, int32_t blocks, int32_t block_threads);

/** ... and the shared memory of each as it ends. */
void tally_shared_memory(size_t bytes);

/** The run without its lines. */
Totals tally_totals(void);

/** Adds up the sites. */
Tally tally_sites(void);

/** 2·M·N·K for each byte of the sectors that were loaded or stored; 0 if there were none. */
double operations_per_byte(const Tally *tally, double products);
