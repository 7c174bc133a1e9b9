/** @file
 * Whole files and folders. A function that returns no status prints a failure's cause and exits.
 */
#pragma once

#include "common/text.h"

#include <jansson.h>
#include <sys/types.h>

/** The whole of an open file. */
Bytes read_descriptor(int descriptor);

/** A regular file of at most `limit` bytes. If it is not that, the data is NULL and errno says why.
 */
Bytes try_to_read(const char *path, size_t limit);

/** A file that must be there. */
Bytes read_file(const char *path);

/** Whether there is anything at the path. */
bool exists(const char *path);

/** Whether it is a folder. */
bool is_folder(const char *path);

/** Makes a folder, and those above it. */
void make_folders(const char *path, mode_t mode);

/** Makes a file that is not there yet, and its folders. False if it is there. */
bool create_file(const char *path, Bytes contents);

/** Makes or replaces a file in one step, so that it is never seen half written. */
void replace_file(const char *path, Bytes contents, mode_t mode);

/** The same, with JSON. */
void save_json(const char *path, const json_t *value, mode_t mode);

/** The names in a folder, sorted, but for those that begin with a dot. */
Words list_folder(const char *path);

/** Adds the path, if it is a regular file, or else all that are under it. Links are left out. */
void add_files(Words *files, const char *path);

/** A new, empty folder. It is removed when this process and its children end, however they do. */
char *scratch_folder(void);
