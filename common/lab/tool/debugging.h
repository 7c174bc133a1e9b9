/** @file
 * Looking at one trial closely: alone, on a page, in a trace, or in gdb. None of this is scored.
 */
#pragma once

#include "common/lab/tool/commands.h"
#include "common/lab/tool/judge.h"

/** Exits 2 unless the options for those go together, and their files can be written. */
void check_debugging(const Request *request);

/** Whether one trial or one shape has been asked for, in place of a score. */
bool chooses_trial(const Request *request);

/** Runs that, and shows its counts. */
Score try_trial(const Request *request, const Workbench *bench, PartName part);

/** Writes `--html` and `--trace`, of the trial that each part reached. */
void record_parts(const Request *request, const Workbench *bench, const Score scores[PART_COUNT]);

/** Runs gdb on the trial that a part reached: the first part that has failed, or else the last. */
void debug_part(const Request *request, Workbench bench, const Score scores[PART_COUNT]);
