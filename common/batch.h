/** @file
 * Strided batches: several problems of one shape, evenly spaced in memory.
 */
#pragma once

#include "common/gemm.h"

/** The ways in which operands may differ from those of chapters 1 to 14, which is all zero. */
typedef struct {
  bool a_column_major; ///< A(row, i) is `a[i * lda + row]`.
  bool b_row_major;    ///< B(i, col) is `b[i * ldb + col]`.
  bool a_unsigned;
  InType type; ///< K, the leading dimensions and the strides count elements of this type.
} Form;

// [batch]
/** How each entry of a batch differs from the one before. */
typedef struct {
  int32_t count;   ///< How many entries there are.
  int32_t slice_k; ///< If not 0, each takes this much of K, beginning where the last ended.
  int64_t a, b, d; ///< Strides: elements from one entry's matrix to the next. C goes like D.
  int64_t columns; ///< The same for the columns' scales and the bias.
  /** If not NULL, the entries are groups: each has so many of the M rows of one A and one D,
   * beginning where the last ended. It is a device address. */
  const int32_t *group_rows;
} Spacing;

/** A strided batch. */
typedef struct Batch {
  Gemm problem; ///< The first entry, but with all of K.
  Spacing spacing;
  Form form;
} Batch;
// [batch]

/** What a chapter gives the harness in place of `launch`, if it chooses among kernels. */
struct Planner {
  bool (*launch)(const Planner *planner, const Batch *batch);
  size_t (*workspace_bytes)(const Planner *planner, const Batch *batch);
  void (*print_plan)(const Planner *planner, const Batch *batch); ///< Some lines for the report.
  bool takes_any_form;                                            ///< And batches.
  Architecture newest; ///< It is to use no newer instructions than these.
  int32_t setting;     ///< The chapter's own.
  Multiplier (*multiplier)(const Planner *planner, InType type); ///< On this GPU. NULL for s8.
};
