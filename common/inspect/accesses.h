/** @file
 * The way in for the compiler's hooks. common/sim/watch.h is the way in for the simulator.
 */
#pragma once

#include "common/base.h"

/** The code at `code` loads or stores these bytes, in pieces no wider than `widest`. */
void watch_access(const void *code, const void *address, size_t bytes, size_t widest, bool writes);

/** The same for a volatile access of one piece. */
void watch_volatile(const void *code, const void *address, size_t bytes, bool writes);

/** Faults unless the running thread may touch this byte. */
void require_reachable(const void *address);

/** Checks the accesses of this thread of the host from now on. Its other threads are left alone. */
void watch_host(void);
