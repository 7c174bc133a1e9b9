/** @file
 * Telling the counts to a person.
 */
#pragma once

#include "common/inspect/tally.h"

/** Prints the tables of loads and stores, the other counts, and the line that wastes most. */
void print_summary(const Tally *tally, double products);
