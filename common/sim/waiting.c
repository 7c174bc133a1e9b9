#include "common/sim/waiting.h"

#include "common/sim/faults.h"
#include "common/sim/names.h"
#include "common/sim/threads.h"

#include <string.h>

Waiter waiters[MAX_FIBERS];

bool at_same_barrier(const Waiter *one, const Waiter *other) {
  return other->state == AT_BARRIER && other->kind == one->kind && other->line == one->line &&
         other->group == one->group &&
         (other->file == one->file || strcmp(other->file, one->file) == 0);
}

static const char *name_of(int32_t thread) {
  return thread_name(thread % threads_per_block());
}

static bool has_mask(const Waiter *thread) {
  return thread->kind == SIM_LANES_INSTRUCTION || thread->kind == SIM_WARP_BARRIER;
}

typedef struct {
  char text[256];
} Place;

static Place place_of(const Waiter *thread) {
  Place place;
  if (thread->file) {
    snprintf(place.text, sizeof place.text, "%s:%d", thread->file, thread->line);
  } else if (thread->state == AT_BARRIER && has_mask(thread)) {
    snprintf(place.text, sizeof place.text, "a warp intrinsic with the mask 0x%08x", thread->group);
  } else {
    snprintf(place.text, sizeof place.text, "a tile's barrier");
  }
  return place;
}

// The first thread that `waiter` waits for in vain.
static int32_t first_absent(int32_t waiter) {
  const Waiter *at = &waiters[waiter];
  const int32_t in_block = waiter % threads_per_block();
  const int32_t span = at->kind == SIM_TILE_BARRIER    ? (int32_t)at->group
                       : at->kind == SIM_BLOCK_BARRIER ? threads_per_block()
                                                       : WARP_THREADS;
  const int32_t first = at->kind >= SIM_CLUSTER_BARRIER ? 0 : waiter - in_block % span;
  int32_t other = first;
  while (
      at_same_barrier(at, &waiters[other]) ||
      (has_mask(at) && (waiters[other].state == RETURNED || !(at->group >> (other - first) & 1)))) {
    ++other;
  }
  return other;
}

static void explain_barrier(int32_t waiter) {
  const Waiter *at = &waiters[waiter];
  const int32_t other = first_absent(waiter);
  const bool of_warp = at->kind == SIM_WARP_INSTRUCTION || has_mask(at);
  const char *what = of_warp && at->kind != SIM_WARP_BARRIER ? "warp instruction" : "barrier";
  const char *who = has_mask(at) && ~at->group ? "lane of the mask"
                    : of_warp                  ? "lane of a warp"
                                               : "thread";
  WATCH(watch_waiter(waiter));
  if (waiters[other].state == RETURNED) {
    kernel_fault("thread %s waits at the %s at %s for thread %s, which has returned. Every %s "
                 "must reach it: look for an early return, or a branch that only some take.",
                 name_of(waiter), what, place_of(at).text, name_of(other), who);
  }
  WATCH(watch_waiter(other));
  kernel_fault("deadlock: thread %s waits at %s, and thread %s at %s. Every %s must reach "
               "the same %s: look for a branch or a loop that depends on the thread.",
               name_of(waiter), place_of(at).text, name_of(other), place_of(&waiters[other]).text,
               who, what);
}

// A consumer may wait rightly, for a producer that waits wrongly. So one at another mbarrier is
// shown too.
static void call_other_sleeper(int32_t count, int32_t sleeper) {
  for (int32_t other = sleeper; other < count; ++other) {
    if (waiters[other].state == ASLEEP && waiters[other].place != waiters[sleeper].place) {
      WATCH(watch_waiter(other));
      return;
    }
  }
}

void require_all_returned(int32_t count, uint64_t first_block) {
  for (int32_t thread = 0; thread < count; ++thread) {
    if (waiters[thread].state == ASLEEP) {
      set_block(first_block + (uint64_t)(thread / threads_per_block()));
      WATCH(watch_waiter(thread));
      WATCH(call_other_sleeper(count, thread));
      kernel_fault("deadlock: thread %s waits for an mbarrier whose phase can never end. Check "
                   "its count of arrivals, the bytes that it expects, and the parity waited for.",
                   name_of(thread));
    }
  }
  for (int32_t thread = 0; thread < count; ++thread) {
    if (waiters[thread].state == AT_BARRIER) {
      set_block(first_block + (uint64_t)(thread / threads_per_block()));
      explain_barrier(thread);
    }
  }
}
