/** @file
 * Grading all of one submission, for the gradebook and for Gradescope alike.
 */
#pragma once

#include "common/lab/tool/commands.h"
#include "common/lab/tool/judge.h"
#include "common/lab/tool/pick.h"

/** What a submission has earned. */
typedef struct {
  Pick pick;
  Score parts[PART_COUNT], gpu;
  int32_t points;
  const char *review; ///< Words in the file that could get round the inspector, or nothing.
} Grade;

/** Exits 77 unless submissions can be run as the request asks, so that none is blamed for that. */
void require_grading(const Request *request);

/** Grades the files, which are under `folder`. */
Grade grade_files(const Request *request, uint64_t seed, const Words *files, const char *folder);

/** What was graded, and by what; or why nothing was. */
char *grade_heading(const Grade *grade);
