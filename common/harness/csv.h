/** @file
 * Result files. docs/reference.md describes the columns.
 */
#pragma once

#include "common/harness/report.h"

/** Exits 2 unless rows can be appended here: to a new file, or to one that holds our columns. */
void csv_check_appendable(const char *path);

/** Appends one row, after the header if the file is new. A failure exits 1 and adds nothing. */
void csv_append(const char *path, const Result *result);
