/** @file
 * Naming the mistake behind a wrong D, when it is one of the common ones.
 */
#pragma once

#include "common/harness/problem.h"

/** A wrong result. */
typedef struct {
  const Problem *problem;
  const Matrix *actual, *expected;
  size_t wrong;     ///< Elements that differ.
  int32_t tile_k;   ///< The kernel's step along K. 0 or 1 if it has no tiles.
  bool used_flat_y; ///< Whether the inspector saw `.y` used in a launch of one dimension.
} WrongResult;

/** Whether an element still holds its poison: the right answer with every bit flipped. */
bool is_poison(const Matrix *actual, const Matrix *expected, size_t index);

/** Prints the first common mistake that would give this D, in every element. */
void name_causes(const WrongResult *result);

/** The part of that which looks at where the elements went. True if that settles it. */
bool name_misplacement(const WrongResult *result);

/** The part which tries wrong sums and wrong formulas, ... */
void name_mistaken_arithmetic(const WrongResult *result);

/** ... of which this is the one that serves floats too. True if it names B's layout. */
bool name_row_major_b(const WrongResult *result);

/** Prints one cause. */
void name_cause(const char *cause, const char *advice);
