/** @file
 * A search takes far longer than a launch, so each thread remembers its latest plans.
 */
#pragma once

#include "library/planner.h"

/** What make_plan() gives. */
Plan cached_plan(const KernelTable *table, const Batch *batch, Gpu gpu, Ban ban);
