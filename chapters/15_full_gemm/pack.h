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
} Operand;
// [operand]

/** Copies `from` to `to`, which must not be turned, and whose rows begin at multiples of 16. */
EXPORTED bool launch_packing(const Operand *from, const Operand *to);
