/** @file
 * The right answer, by code that shares nothing with any chapter.
 */
#pragma once

#include "common/harness/problem.h"

/** D, as the problem defines it. */
Matrix reference_result(const Problem *problem);

/** One element of D, from its sum of products. */
double finish_element(const Problem *problem, size_t row, size_t col, int32_t sum);

/** Whether `sums` is A·B, by Freivalds' test: sums·x = A·(B·x), for a random x.
 *
 * That takes a pass over each matrix, not a product of them. It always catches a row with one wrong
 * element.
 */
bool is_product(const Problem *problem, const Matrix *sums);
