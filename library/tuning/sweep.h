/** @file
 * The CSV that sweep.c writes and fit.c reads: a line for each way in which a workload was timed.
 */
#pragma once

#include "library/tuning/workload.h"

/** `resident` is how many such clusters the GPU ran at once. */
#define SWEEP_COLUMNS                                                                              \
  WORKLOAD_COLUMNS ",family,tile_m,tile_n,blocks,swapped,down,across,slices,slice_k,sms,resident," \
                   "us"
