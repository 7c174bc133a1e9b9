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
  bool overlaps; ///< Whether each kernel may start before the one ahead of it has ended.
} Dispatch;

/** Decides, and launches nothing. */
Dispatch decide(const KernelTable *table, const Batch *batch, Gpu gpu, Ban ban);

/** Launches it all. The batch's workspace must be aligned. */
bool carry_out(const Dispatch *dispatch, const Batch *batch);
// [dispatch]

/** What its copies and its plan need. */
size_t workspace_for(const Dispatch *dispatch, int32_t k);
