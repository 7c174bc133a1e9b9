/** @file
 * What each of the library's entry points does first: it refuses what the kernels could not
 * survive.
 */
#pragma once

#include "common/batch.h"
#include "library/layergemm.h"

/** The sets of types that an entry point may take for A and B. */
typedef enum { TAKES_BYTES = 1, TAKES_F32 = 2, TAKES_HALVES = 4, TAKES_ALL = 7 } Takes;

/** Checks all but the pointers' presence. If all is well, gives the problem as a batch. */
LayergemmStatus check_problem(const LayergemmProblem *problem, const LayergemmOptions *options,
                              Takes takes, Batch *batch);

/** Whether every matrix that will be touched is there. D must not be empty. */
bool has_pointers(const Gemm *problem);
