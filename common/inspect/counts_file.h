/** @file
 * The files of `--counts` and `--trace`. docs/inspector.md describes the columns.
 */
#pragma once

#include "common/inspect/tally.h"

/** Whose rows they are. */
typedef struct {
  const char *prefix; ///< The columns from `chapter` to `k`, with the comma after them.
  const char *kernel; ///< NULL for every kernel together.
  double products;    ///< That the problem needs. If 0, those that were counted are taken.
} Subject;

/** Exits 2 unless both can be written, and has a trace kept if one is wanted. Either may be NULL.
 */
void prepare_files(const char *counts, const char *trace);

/** Appends a subject's rows to each. */
void save_files(const char *counts, const char *trace, const Subject *subject);
