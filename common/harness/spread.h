/** @file
 * What several timings of one thing come to.
 */
#pragma once

#include "common/base.h"

/** Microseconds for one launch, over several rounds. */
typedef struct {
  double median_us, min_us, max_us;
  int32_t rounds;
} Spread;

/** Sorts the samples, and gives their median and range. `count` must be odd. */
Spread spread_of(double *samples_us, int32_t count);
