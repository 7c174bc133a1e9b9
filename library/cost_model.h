/** @file
 * The cost model: how long a kernel should take over a piece of a problem.
 */
#pragma once

#include "chapters/01_coords/coord.h"
#include "common/gpu.h"
#include "library/kernel_table.h"

/** The costs that all rows share. kernel_table.def says what each is. */
typedef struct {
#define ROW(...)
#define EXTRA_ROW(...)
#define COST(name, value) double name;
#include "library/kernel_table.def"
#undef ROW
#undef EXTRA_ROW
#undef COST
} SharedCosts;

static inline int64_t divide_up(int64_t a, int64_t b) {
  return (a + b - 1) / b;
}

/** The library's. */
extern const SharedCosts shared_costs;

// [piece]
/** A rectangle of D, and how to compute it. */
typedef struct {
  Coord corner, size;
  const KernelInstance *kernel;
  ClusterShape cluster;
  int32_t slice_k; ///< If not 0, K goes in slices of this, whose sums meet in the workspace.
  double us;       ///< The estimate of its time.
} Piece;
// [piece]

/** All that an estimate depends on, besides the piece. No address is among it. */
typedef struct {
  int32_t k, entries;
  bool grouped;
  int32_t out_bytes;
  int32_t pitch_alignment; ///< The largest power of two, to 128, that divides unpadded rows of K.
  bool aligned_d;          ///< Whether unpadded rows of D are whole lines of the cache.
  int32_t sm_count;
  /** How many clusters of each size run at once, with one block on an SM and with two. */
  int32_t resident[2][MOST_CLUSTER_BLOCKS + 1];
} Circumstances;

/** Those of a batch on this thread's GPU. */
Circumstances circumstances_of(const Batch *batch, Gpu gpu);

/** How many work tiles the piece has in all its entries. For groups, that is a guess. */
int64_t work_count(const Circumstances *given, const Piece *piece);

/** How many of its clusters run at once. */
int32_t resident_count(const Circumstances *given, const Piece *piece);

/** Its time in microseconds. */
double estimate(const SharedCosts *costs, const Costs *own, const Circumstances *given,
                const Piece *piece);
