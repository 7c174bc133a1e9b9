/** @file
 * What each thread of the cluster is waiting for.
 */
#pragma once

#include "common/sim/fiber.h"
#include "common/sim/watch.h"

/** Where a thread stands. */
typedef enum { READY, AT_BARRIER, CONVERGING, ASLEEP, RETURNED } ThreadState;

/** One thread. */
typedef struct {
  ThreadState state;
  SimBarrier kind;   ///< Of the barrier that it waits at,
  const char *file;  ///< whose place is NULL where any will do;
  int line;          ///< see `file`.
  uint32_t group;    ///< The mask of lanes that it waits for, or the size of its tile.
  bool brings_value; ///< For the others there.
  const void *place; ///< The mbarrier that it sleeps on, or the code that it converges at.
} Waiter;

/** Each thread of the cluster. */
extern Waiter waiters[MAX_FIBERS];

/** Suspends the running thread, in this state. */
void wait_as(Waiter waiter);

/** Whether `other` waits at the barrier that `one` does. */
bool at_same_barrier(const Waiter *one, const Waiter *other);

/** Nothing can run: faults, with the reason, unless every thread has returned. */
void require_all_returned(int32_t count, uint64_t first_block);
