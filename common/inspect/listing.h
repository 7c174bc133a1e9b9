/** @file
 * The source that a recording shows.
 */
#pragma once

#include "common/inspect/source.h"

/** Says where relative paths begin. The first folder that has a file is taken. There may be two. */
void add_source_folder(const char *folder);

/** Prints, as JSON, each file of these lines: all of it that is within `reach` lines of one. */
void print_listings(FILE *json, const Line *lines, size_t count, int32_t reach);
