/** @file
 * Cutting g++'s errors down to those that a reader can act on.
 */
#pragma once

#include <stdio.h>

/** Reads them to their end, and prints the first few, each at a line of the reader's own. */
void retell_diagnostics(FILE *from);
