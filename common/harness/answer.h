/** @file
 * What a kernel's D is compared with: exactly for whole numbers, and within a bound for floats.
 */
#pragma once

#include "common/harness/bound.h"

/** Root mean squares over all of D, as fractions of D's own. */
typedef struct {
  double error;      ///< Of the kernel's distance from the double-precision result.
  double allowed;    ///< Of the farthest that would have passed.
  size_t overflowed; ///< Infinite elements, which those leave out.
} Accuracy;

/** The right answer to one problem. */
typedef struct {
  const Problem *problem;
  Matrix d;         ///< For floats, what a kernel would give if its sums were rounded only once.
  DoubleSum *truth; ///< One for each element, or NULL if D must equal `d`.
  ErrorBound bound; ///< On their sums.
  ElementType sum_type; ///< What the kernel keeps them in.
  Accuracy accuracy;    ///< Of the last D that was given to forgive_roundings().
} Answer;

/** Works it out. Exits 2 if the floats are so large that the accumulators could overflow. */
Answer answer_to(const Problem *problem, const Kernel *kernel);

/** Makes D have to equal `d`: for floats that no order of adding can round. */
void demand_equality(Answer *answer);

/** Replaces each element that is within its bound by `d`'s, so that only wrong ones still differ.
 */
void forgive_roundings(Answer *answer, Matrix *actual);

/** Frees it, but not the problem. */
void answer_free(Answer *answer);
