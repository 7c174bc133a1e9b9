/** @file
 * The planner: which kernel takes which piece of D, and in how many slices of K.
 */
#pragma once

#include "chapters/01_coords/coord.h"
#include "common/gpu.h"
#include "library/kernel_table.h"

/** What a plan may not do. The library bans nothing; each of the rest is a variant of chapter 14.
 */
typedef enum { NO_BAN, BAN_SPLIT, BAN_WHOLE_K, BAN_CUT, BAN_FEW_ROWS, BAN_SMALL_TILES } Ban;

// [plan]
/** A rectangle of D, and how to compute it. */
typedef struct {
  Coord corner, size;
  const KernelInstance *kernel;
  int32_t slice_k; ///< 0 for all of K at once.
  double us;       ///< The estimate of its time.
} Piece;

/** All of D: one piece, or a large one and the margins to its right and below. */
typedef struct {
  Piece pieces[3];
  int32_t count;
} Plan;

/** The plan that should be quickest. Its workspace depends only on the sizes, the type and the GPU.
 */
Plan make_plan(const KernelTable *table, const Batch *batch, Gpu gpu, Ban ban);
// [plan]

/** The kernel with the largest tiles that the GPU has for a type. The table must have one. */
const KernelInstance *largest_kernel(const KernelTable *table, Form form, Gpu gpu);
