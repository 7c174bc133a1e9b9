/** @file
 * What a chapter's main.c hands to the harness.
 */
#pragma once

#include "common/gemm.h"

enum { MAX_VARIANTS = 12 };

/** One kernel of a chapter, as `--variant` names it. */
typedef struct {
  const char *name;
  const Kernel *kernel;
  const char *summary; ///< One line for `--help`.
} Variant;

/** A chapter's program. */
typedef struct {
  const char *name;               ///< The folder's name.
  Variant variants[MAX_VARIANTS]; ///< The first is called "default".
} Chapter;

/** Does what the command line asks: verifies, times, reports. Returns the exit status. */
int run_chapter(const Chapter *chapter, int argc, char **argv);
