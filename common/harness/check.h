/** @file
 * `--check`: every edge case, verified and not timed.
 */
#pragma once

#include "common/harness/options.h"

/** Runs the cases until one fails, printing a line for each. Returns whether none did. */
bool run_check(const Options *options, const Device *device);
