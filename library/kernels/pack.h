/** @file
 * Packing: copying an operand into the one form that the kernels take.
 */
#pragma once

#include "library/kernels/operand.h"

/** The name of the kernel that packs it. */
static inline const char *packer_of(const Operand *from) {
  return !from->transposed          ? "align_rows"
         : from->element_bytes == 1 ? "transpose_bytes"
                                    : "transpose_elements";
}

/** Copies one operand, or two that need the same kernel. Each of `to` is not transposed, and its
 * rows begin at multiples of 16 bytes.
 */
EXPORTED bool launch_packing(const Operand *from, const Operand *to, int count);
