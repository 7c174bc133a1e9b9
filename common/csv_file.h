/** @file
 * Appending rows to a CSV file.
 */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/** Whether there is a file here that has been begun, and not with these columns. */
bool csv_has_other_header(const char *path, const char *header);

/** Exits 2 unless rows can be appended here: to a new file, or to one that has this header. */
void csv_check_header(const char *option, const char *path, const char *header);

/** Prints whole rows. */
typedef void (*RowWriter)(FILE *rows, const void *what);

/** Appends them, after the header if the file is new. A failure exits 1 and adds nothing. */
void csv_append_rows(const char *path, const char *header, RowWriter write_rows, const void *what);

/** Prints a field and its comma. What would need quoting becomes spaces, so any tool can split it.
 */
void csv_text(FILE *row, const char *text);
