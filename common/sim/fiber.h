/** @file
 * Fibers: functions with stacks of their own, which take turns on one CPU thread.
 */
#pragma once

#include <stdint.h>

enum {
  MAX_FIBERS = 4096,        ///< One for each thread of the largest cluster.
  STACK_BYTES = 256 * 1024, ///< For each.
};

/** Makes fiber `index` call `body` from its beginning, on its next turn. */
void fiber_restart(int32_t index, void (*body)(void));

/** Runs a fiber until it yields or its body returns. */
void fiber_run(int32_t index);

/** Returns from the running fiber to the caller of fiber_run(). */
void fiber_yield(void);
