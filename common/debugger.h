/** @file
 * Stopping a simulated kernel in gdb.
 */
#pragma once

#include "common/text.h"

/** Adds gdb and its options, but not the program. `run` is the command that starts that.
 *
 * The first thread enters its kernel through sim_enter_kernel(), so the way out of that leads
 * there.
 */
static inline void add_debugger(Words *command, const char *source_folder, const char *run) {
  add_words(command, "gdb", "-quiet", "-directory", source_folder, "-ex",
            "handle SIGVTALRM nostop noprint", "-ex", "tbreak sim_enter_kernel", "-ex", run, "-ex",
            "finish", "-ex", "break", "-ex", "break kernel_fault", NULL);
}
