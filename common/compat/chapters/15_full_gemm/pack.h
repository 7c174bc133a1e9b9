/** @file
 * Layer 15, packing: copying an operand into the one form that the kernels take.
 */
#pragma once

#include "common/stack.h"

// [operand]
/** A or B, wherever and however it lies. A row here is K bytes: of A, a row; of B, a column. */
typedef struct {
  const int8_t *start;
  int32_t rows, k;
  int32_t leading;
  bool turned;    ///< Whether element (row, i) is at `i * leading + row`, and not the reverse.
  int32_t count;  ///< Of matrices in a batch,
  int64_t stride; ///< and the bytes from one to the next.
  InType type;    ///< IN_S8, until chapter 16.
} Operand;
// [operand]

/** A copy, as a kernel is told it: D = A, where D is bytes, and N is the operand's K. */
static inline Stack as_a_copy(const Operand *from, const Operand *to) {
  return (Stack){{.m = from->rows,
                  .n = from->k,
                  .a = from->start,
                  .d = (void *)to->start,
                  .lda = from->leading,
                  .ldc = to->leading,
                  .out_type = OUT_S8},
                 {.count = from->count, .a = from->stride, .d = to->stride},
                 {.type = from->type}};
}

/** Copies `from` to `to`, which must not be turned, and whose rows begin at multiples of 16. */
EXPORTED bool launch_packing(const Operand *from, const Operand *to);
