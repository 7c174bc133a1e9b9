/** @file
 * What a whole run has cost, with no word of where. The labs' speed marks are made from this.
 */
#pragma once

#include "common/sim/watch.h"

/** What some requests have cost. A request is one instruction of one warp. */
typedef struct {
  uint64_t requests;
  uint64_t bytes;    ///< That the lanes asked for, counting each lane's.
  uint64_t cost;     ///< Sectors of global memory, or passes of shared memory.
  uint64_t ideal;    ///< The least that could have moved the same bytes.
  uint64_t products; ///< Made by a multiply.
} Counts;

/** How much of the machine a run has asked for. */
typedef struct {
  uint64_t launches, blocks;
  uint64_t block_threads, shared_bytes; ///< The most that one block had.
} Footprint;

/** The whole run. */
typedef struct {
  Counts of[OP_COUNT];
  Counts loads_of_a, loads_of_b; ///< Parts of `of[OP_GLOBAL_LOAD]`.
  double bytes_in_flight;        ///< See flight.h.
  Footprint footprint;
} Totals;
