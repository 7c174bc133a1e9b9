/** @file
 * A or B by itself, for whatever treats the two alike.
 */
#pragma once

#include "common/batch.h"

// [operand]
/** A or B, wherever and however it lies. A row here is K elements: of A, a row; of B, a column. */
typedef struct {
  const int8_t *start;
  int32_t element_bytes;
  int32_t rows, k;
  int32_t leading;
  bool transposed; ///< Whether element (row, i) is at `i * leading + row`, and not the reverse.
  int32_t count;   ///< Of matrices in a batch,
  int64_t stride;  ///< and the elements from one to the next.
} Operand;
// [operand]

/** One matrix that serves the whole batch counts once. */
static inline Operand operand_of(const Batch *batch, const int8_t *start, int32_t rows,
                                 int32_t leading, bool transposed, int64_t stride) {
  const bool several = batch->spacing.count > 1 && stride > 0;
  return (Operand){.start = start,
                   .element_bytes = in_bytes(batch->form.type),
                   .rows = rows,
                   .k = batch->problem.k,
                   .leading = leading,
                   .transposed = transposed,
                   .count = several ? batch->spacing.count : 1,
                   .stride = several ? stride : 0};
}

static inline Operand operand_a(const Batch *batch) {
  const Gemm *p = &batch->problem;
  return operand_of(batch, p->a, p->m, p->lda, batch->form.a_column_major, batch->spacing.a);
}

static inline Operand operand_b(const Batch *batch) {
  const Gemm *p = &batch->problem;
  return operand_of(batch, p->b, p->n, p->ldb, batch->form.b_row_major, batch->spacing.b);
}
