/** @file
 * Packing, on the host: which operands must be packed, and where their copies go.
 */
#pragma once

#include "common/batch.h"
#include "library/kernels/pack.h"

enum {
  MOST_ROWS = 1 << 30,       ///< In all the entries of a batch together.
  WORKSPACE_ALIGNMENT = 256, ///< Of the workspace, and of each thing in it.
};

// [packing]
/** What will be packed. The workspace begins with B's copy, and then A's. */
typedef struct {
  size_t copy_bytes[2]; ///< For A and B. 0 for one that is used where it lies.
} Packing;
// [packing]

/** Whether D has no element, so that there is nothing to do. */
static inline bool is_empty(const Batch *batch) {
  return batch->spacing.count == 0 || batch->problem.m == 0 || batch->problem.n == 0;
}

/** Decides, and launches nothing. If the kernels `transpose`, no layout needs packing. */
Packing decide_packing(const Batch *batch, bool transpose);

/** The form of a batch once it is packed. */
Form form_after(const Packing *packing, const Batch *batch);

/** Launches the packing, and points the batch at the copies, and at the rest of its workspace. */
bool pack_batch(const Packing *packing, Batch *batch);
