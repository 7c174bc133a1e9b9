/** @file
 * The files of `--counts` and `--trace`. docs/inspector.md describes the columns.
 */
#pragma once

#include "common/inspect/speed_limit.h"

/** Whose rows they are. */
typedef struct {
  const char *prefix; ///< The columns from `chapter` to `k`, with the comma after them.
  const char *kernel; ///< NULL for every kernel together.
  UsefulWork work;
} Subject;

/** Exits 2 unless both can be written, and has a trace kept if one is wanted. Either may be NULL.
 */
void prepare_files(const char *counts, const char *trace);

/** Appends a subject's rows to each. */
void save_files(const char *counts, const char *trace, const Subject *subject);
