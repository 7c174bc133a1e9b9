/** @file
 * Telling the counts to a person.
 */
#pragma once

#include "common/inspect/tally.h"

/** What a run that has not faulted has been checked for. */
#define NO_FAULTS "none: no race, and nothing out of bounds, misaligned or read unwritten"

/** Prints the tables of loads and stores, and the other counts. */
void print_tables(FILE *stream, const Tally *tally);

/** Prints the line that wastes most, the one that diverges most, and the notes. */
void print_advice(FILE *stream, const Tally *tally);
