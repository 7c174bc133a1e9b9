/** @file
 * Which accesses are certain to come before which, whatever the schedule.
 *
 * Every access has an agent and a time. Each thread knows, for each agent, a time up to which that
 * agent's accesses are behind it, and barriers pass that knowledge on: these are vector clocks.
 * An agent is a thread, or an mbarrier, which answers for the copies that report to it.
 */
#pragma once

#include "common/sim/watch.h"

/** When something happened, and who can vouch for it. */
typedef struct {
  uint32_t agent, time;
} Moment;

/** Begins a cluster of so many threads, which know nothing. */
void order_restart(int32_t threads);

/** The present moment of a thread. */
Moment thread_moment(int32_t thread);

/** The moment at which a copy lands. Those who see this phase of the barrier end will know of it.
 */
Moment landing_moment(const void *barrier);

/** Whether a thread can be sure that the moment is past. */
bool is_behind(Moment moment, int32_t thread);

/** Whether a proxy_fence() lies between them too. */
bool is_fenced(Moment moment, int32_t thread);

/** A barrier opens for `count` threads from `first`. */
void order_barrier(SimBarrier kind, int32_t first, int32_t count);

/** A thread tells an mbarrier what it knows, ... */
void order_arrival(int32_t thread, const void *barrier);

/** ... which the barrier holds back until its phase ends, ... */
void order_phase_end(const void *barrier);

/** ... and then tells to each thread that waits. */
void order_wait_over(int32_t thread, const void *barrier);

/** A thread fences all that is behind it. */
void order_proxy_fence(int32_t thread);

/** A thread lets the next cluster barrier pass on what it has done so far. */
void order_publish(int32_t thread);
