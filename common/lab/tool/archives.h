/** @file
 * Writing zip files.
 */
#pragma once

#include "common/lab/tool/files.h"

/** A zip file that is being made, in memory. */
typedef struct {
  struct archive *archive;
  FILE *stream;
  Bytes bytes;
} Zip;

/** Begins one. */
void zip_open(Zip *zip);

/** Adds a file. */
void zip_add(Zip *zip, const char *name, Bytes contents, mode_t mode);

/** Ends it, and makes or replaces the file at `path`, which must be called *.zip. */
void zip_save(Zip *zip, const char *path, mode_t mode);
