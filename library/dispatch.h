/** @file
 * The dispatcher: pack whichever operands need it, and then follow a plan.
 */
#pragma once

#include "library/packing.h"
#include "library/planner.h"

// [dispatch]
/** All that one call will do. In the workspace, the partial sums follow the copies. */
typedef struct {
  Packing packing;
  Plan plan;
  size_t workspace_bytes;
} Dispatch;

/** Decides, and launches nothing. */
Dispatch decide(const KernelTable *table, const Batch *batch, Gpu gpu, Ban ban);

/** Launches it all. The batch's workspace must be aligned. */
bool carry_out(const Dispatch *dispatch, const Batch *batch);
// [dispatch]
