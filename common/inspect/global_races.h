/** @file
 * Races in global memory, between any two threads of a launch.
 */
#pragma once

#include "common/inspect/sites.h"

/** Forgets who has touched what, between two launches. */
void forget_stamps(void);

/** A thread's load, store or atomic at `site` uses these bytes. Faults if nothing orders it. */
void check_global_access(int32_t thread, Site *site, Area *area, const void *address, size_t bytes);

/** Judges the last store, if that had to wait until its value could be seen. */
void settle_store(void);

/** The bytes of memory that the launch has touched, in whole pages. */
size_t stamped_bytes(void);
