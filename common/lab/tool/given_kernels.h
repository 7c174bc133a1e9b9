/** @file
 * The finished kernels that a handout holds, each made into a lab file. None may be an answer.
 */
#pragma once

#include "common/lab/tool/course.h"

/** Their names and their sources, in step. */
typedef struct {
  Words names, sources;
} GivenKernels;

/** Those that might pass for this part: the chapter's own, or else the library's. */
GivenKernels given_kernels(const Lab *lab, PartName part);
