/** @file
 * Result files. docs/reference.md describes the columns.
 */
#pragma once

#include "common/harness/report.h"

#include <stdio.h>

/** Exits 2 unless rows can be appended here: to a new file, or to one that holds our columns. */
void csv_check_appendable(const char *path);

/** Appends one row, after the header if the file is new. A failure exits 1 and adds nothing. */
void csv_append(const char *path, const Result *result);

/** Like csv_check_appendable(), for the file of another option, with another header. */
void csv_check_header(const char *option, const char *path, const char *header);

/** Prints whole rows. */
typedef void (*RowWriter)(FILE *rows, const Result *result);

/** Like csv_append(), for those files. It adds all of the rows, or none. */
void csv_append_rows(const char *path, const char *header, RowWriter write_rows,
                     const Result *result);

/** Prints a field and its comma. What would need quoting becomes spaces, so any tool can split it.
 */
void csv_text(FILE *row, const char *text);
