/** @file
 * The page of `--html`: the viewer, and the runs that it shows, in one file.
 */
#pragma once

#include "common/text.h"

enum {
  PAGE_BYTES = 5000000,       ///< A page is always smaller.
  RECORDINGS_BYTES = 4000000, ///< What the recordings on one page should share.
  MAP_SIDE = 128,             ///< The most patches along each side of a WrongMap.
};

/** Where D is wrong. */
typedef struct {
  int32_t rows, cols;             ///< Of D. With no rows, there is no map.
  int32_t patch_rows, patch_cols; ///< The elements that each character stands for.
  /** An X if any of those is wrong; a dash if the wrong ones were never written; else a dot. */
  char patches[MAP_SIDE][MAP_SIDE + 1];
} WrongMap;

/** One thing to choose on a page: a kernel, a variant, or a part of a lab. */
typedef struct {
  const char *name, *about;
  const char *message; ///< What went wrong, or NULL.
  const WrongMap *map; ///< Or NULL.
  Bytes recording;     ///< See common/inspect/recording.h. It may be empty, or a stranger's.
} PageRun;

/** Prints someone else's text as a JSON string. Of a longer one, it takes `most_bytes`. */
void print_json_text(FILE *json, const char *untrusted, size_t most_bytes);

/** Exits 2 unless a page can be written here: to a new file, or over another page. */
void check_page_path(const char *path);

/** Writes the page, with as many of the runs as fit. A failure exits 1. */
void save_page(const char *path, const char *title, const PageRun *runs, size_t count);
