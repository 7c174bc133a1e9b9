/** @file
 * Which accesses are certain to come before which, whatever the schedule.
 *
 * Every access has an agent and a time. Each thread knows, for each agent, a time up to which that
 * agent's accesses are behind it, and barriers pass that knowledge on: these are vector clocks.
 * An agent is a thread, or an mbarrier, which answers for the copies that report to it.
 *
 * A fence passes knowledge on too, even to a later block: what was behind it is released by the
 * next atomic write, and any later atomic read acquires it. Their addresses are not matched.
 */
#pragma once

#include "common/sim/watch.h"

/** When something happened, and who can vouch for it. */
typedef struct {
  uint32_t agent, time;
} Moment;

/** Begins a cluster of so many threads, which know nothing. Block 0 begins a launch too. */
void order_restart(uint64_t first_block, int32_t threads);

/** A thread of the cluster, as an agent. */
uint32_t agent_of(int32_t thread);

/** Whether a time of this launch is the present cluster's. */
bool is_in_cluster(uint32_t time);

/** The first block of the cluster that was running then. */
uint64_t first_block_at(uint32_t time);

/** The present moment of a thread. */
Moment thread_moment(int32_t thread);

/** The moment at which a copy lands. Those who see this phase of the barrier end will know of it.
 */
Moment landing_moment(const void *barrier);

/** Whether a thread can be sure that the moment is past. */
bool is_behind(Moment moment, int32_t thread);

/** The same for a moment of any cluster of the launch. */
bool is_behind_in_grid(Moment moment, int32_t thread);

/** Whether a thread, or one that is behind it, has made an atomic read in this cluster. */
bool has_acquired(int32_t thread);

/** Whether it has made one since an atomic write at this moment, whose cluster has released. */
bool has_heard_from(Moment moment, int32_t thread);

/** Whether a proxy_fence() lies between them too. */
bool is_fenced(Moment moment, int32_t thread);

/** A barrier opens for `count` threads from `first`: in each warp, for these lanes. */
void order_barrier(SimBarrier kind, int32_t first, int32_t count, uint32_t lanes);

/** A thread runs a fence, ... */
void order_fence(int32_t thread, bool beyond_block);

/** ... and later it, or another, makes an atomic or volatile access. */
void order_atomic(int32_t thread, bool reads, bool writes);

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
