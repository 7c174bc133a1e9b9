/** @file
 * Running a kernel once, and comparing every element of its D with the reference.
 */
#pragma once

#include "common/harness/answer.h"
#include "common/viewer/page.h"

/** Gives the operands a D in which every element is wrong, so that an unwritten one cannot pass. */
void poison_output(Operands *operands, const Matrix *expected);

/** Whether the device's D is `expected`, give or take the roundings of another formula. */
bool output_is_close(const Operands *operands, const Matrix *expected);

/** How many elements differ. */
size_t count_wrong(const Matrix *actual, const Matrix *expected);

/** Says so, lists the first of them, and draws a map of the rest. */
void show_differences(const Matrix *actual, const Matrix *expected, size_t wrong);

/** The last D that was shown so, in more detail. Until then it has no rows. */
const WrongMap *last_wrong_map(void);

/** How a run ended. */
typedef enum {
  RIGHT,
  WRONG, ///< D differs from the reference, or its surroundings have changed.
  BROKE, ///< The kernel did not start, or did not finish.
} Verdict;

/** Runs the kernel on a poisoned D. If that is wrong, shows where, and the cause if it is known. */
Verdict verify(const Kernel *kernel, Operands *operands, Answer *answer);

/** The same, with nothing printed. */
Verdict verify_quietly(const Kernel *kernel, Operands *operands, Answer *answer);

/** Whether the bound on this problem's floats is too wide to be its only check. */
bool needs_whole_numbers(const Kernel *kernel, const Spec *spec);

/** The other check: the same shape, on whole numbers, for which D must be exact. */
Verdict verify_on_whole_numbers(const Kernel *kernel, const Spec *spec, uint64_t seed);
