/** @file
 * Packing: copying an operand into the one form that the kernels take.
 */
#pragma once

#include "common/base.h"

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

/** The name of the kernel that packs it. */
static inline const char *packer_of(const Operand *from) {
  return !from->transposed          ? "align_rows"
         : from->element_bytes == 1 ? "transpose_bytes"
                                    : "transpose_elements";
}

/** Copies `from` to `to`, which is not transposed, and whose rows begin at multiples of 16 bytes.
 */
EXPORTED bool launch_packing(const Operand *from, const Operand *to);
