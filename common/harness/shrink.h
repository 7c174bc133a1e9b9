/** @file
 * Looking for the smallest shape at which a wrong kernel is still wrong.
 */
#pragma once

#include "common/harness/options.h"

/** Tries smaller shapes than `failed`, on random data, and prints the command for the smallest that
 * fails. The search is bounded, and the same each time.
 */
void print_smallest_failure(const Options *options, const Spec *failed);
