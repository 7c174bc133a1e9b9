/** @file
 * Refusing an output file before any work is done for it.
 */
#pragma once

/** Exits 2 unless the file that an option names may be written, or made. */
void require_writable(const char *option, const char *path);
