/** @file
 * What the harness asks of the inspector, in the programs that have one.
 */
#pragma once

#include "common/harness/options.h"
#include "common/harness/report.h"
#include "common/harness/totals.h"

/** The inspector's part in a run. */
struct Inspector {
  void (*check_outputs)(const Options *options); ///< Exits 2 unless its files can be written.
  void (*begin)(const Operands *operands); ///< Before a launch: forgets the last one's counts.
  void (*print)(const Result *result);     ///< Prints the counts.
  void (*save)(const Options *options, const Result *result); ///< Appends them to its files.
  Totals (*totals)(void);                                     ///< The counts since begin().
};

/** The one in common/inspect. Ask device_inspector(), since most programs lack it. */
extern const Inspector the_inspector;
