/** @file
 * What one GEMM has cost under the inspector. The labs' speed marks are made from this.
 */
#pragma once

#include "common/inspect/totals.h"

/** The whole run. */
typedef struct {
  Counts of[OP_COUNT];           ///< The stores include the atomics.
  Counts loads_of_a, loads_of_b; ///< Parts of `of[OP_GLOBAL_LOAD]`.
  double bytes_in_flight;        ///< See common/inspect/flight.h.
  Footprint footprint;
} Totals;
