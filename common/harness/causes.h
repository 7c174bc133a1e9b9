/** @file
 * Naming the mistake behind a wrong D, when it is one of the common ones.
 */
#pragma once

#include "common/harness/problem.h"

/** A wrong result. */
typedef struct {
  const Problem *problem;
  const Matrix *actual, *expected;
  size_t wrong;   ///< Elements that differ.
  int32_t tile_k; ///< The kernel's step along K.
} WrongResult;

/** Whether an element still holds its poison: the right answer with every bit flipped. */
bool is_poison(const Matrix *actual, const Matrix *expected, size_t index);

/** Prints each common mistake that would give exactly this D, in every element. */
void name_causes(const WrongResult *result);
