/** @file
 * Running a kernel once, and comparing every element of its D with the reference.
 */
#pragma once

#include "common/harness/problem.h"

/** Gives the operands a D in which every element is wrong, so that an unwritten one cannot pass. */
void poison_output(Operands *operands, const Matrix *expected);

/** Whether the device's D is `expected`, give or take the roundings of another formula. */
bool output_is_close(const Operands *operands, const Matrix *expected);

/** Runs the kernel on a poisoned D. Unless D is right and its surroundings whole, shows where. */
bool verify(const Kernel *kernel, Operands *operands, const Matrix *expected);
