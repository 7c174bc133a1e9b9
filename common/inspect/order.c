#include "common/inspect/order.h"

#include "common/sim/faults.h"
#include "common/sim/fiber.h"

enum { MAX_MBARRIERS = 128, MAX_AGENTS = MAX_MBARRIERS + MAX_FIBERS };

// For each agent, mbarriers first: the time up to which its accesses are known, and fenced.
typedef struct {
  uint32_t seen[MAX_AGENTS], fenced[MAX_AGENTS];
} Knowledge;

typedef struct {
  const void *address;
  Knowledge gathering, ended;
} Mailbox;

// Time never goes back, so whatever an earlier cluster left here is too old to matter.
static uint32_t now = 1;
static Knowledge *of_thread;
static uint32_t published[MAX_FIBERS];
static Mailbox mailboxes[MAX_MBARRIERS];
static uint32_t mailbox_count, agents;

void order_restart(int32_t threads) {
  of_thread = of_thread ? of_thread : allocate(MAX_FIBERS * sizeof *of_thread);
  agents = MAX_MBARRIERS + (uint32_t)threads;
  mailbox_count = 0;
  ++now;
}

static void learn(Knowledge *restrict learner, const Knowledge *restrict from) {
  for (uint32_t i = 0; i < agents; ++i) {
    learner->seen[i] = learner->seen[i] > from->seen[i] ? learner->seen[i] : from->seen[i];
    learner->fenced[i] =
        learner->fenced[i] > from->fenced[i] ? learner->fenced[i] : from->fenced[i];
  }
}

// What a thread has to tell: all that it knows, and all that it has done.
static Knowledge *news_of(int32_t thread) {
  of_thread[thread].seen[MAX_MBARRIERS + thread] = now++;
  return &of_thread[thread];
}

static Mailbox *mailbox_of(const void *barrier) {
  uint32_t i = 0;
  while (i < mailbox_count && mailboxes[i].address != barrier) {
    ++i;
  }
  if (i == MAX_MBARRIERS) {
    kernel_fault("the inspector can follow at most %d mbarriers in a cluster", MAX_MBARRIERS);
  }
  mailbox_count += i == mailbox_count;
  mailboxes[i].address = barrier;
  return &mailboxes[i];
}

Moment thread_moment(int32_t thread) {
  return (Moment){MAX_MBARRIERS + (uint32_t)thread, now};
}

Moment landing_moment(const void *barrier) {
  Mailbox *mailbox = mailbox_of(barrier);
  const Moment landing = {(uint32_t)(mailbox - mailboxes), now++};
  mailbox->gathering.seen[landing.agent] = landing.time;
  return landing;
}

bool is_behind(Moment moment, int32_t thread) {
  return moment.agent == MAX_MBARRIERS + (uint32_t)thread ||
         moment.time <= of_thread[thread].seen[moment.agent];
}

bool is_fenced(Moment moment, int32_t thread) {
  return moment.time <= of_thread[thread].fenced[moment.agent];
}

void order_barrier(SimBarrier kind, int32_t first, int32_t count) {
  static Knowledge pooled;
  for (uint32_t i = 0; i < agents; ++i) {
    pooled.seen[i] = pooled.fenced[i] = 0;
  }
  for (int32_t thread = first; thread < first + count; ++thread) {
    if (kind == SIM_CLUSTER_BARRIER) { // the relaxed form: see cluster_sync()
      pooled.seen[MAX_MBARRIERS + thread] = published[thread];
    } else {
      learn(&pooled, news_of(thread));
    }
  }
  for (int32_t thread = first; thread < first + count; ++thread) {
    learn(&of_thread[thread], &pooled);
  }
}

void order_arrival(int32_t thread, const void *barrier) {
  learn(&mailbox_of(barrier)->gathering, news_of(thread));
}

void order_phase_end(const void *barrier) {
  Mailbox *mailbox = mailbox_of(barrier);
  learn(&mailbox->ended, &mailbox->gathering);
}

void order_wait_over(int32_t thread, const void *barrier) {
  learn(&of_thread[thread], &mailbox_of(barrier)->ended);
}

void order_proxy_fence(int32_t thread) {
  Knowledge *mine = news_of(thread);
  for (uint32_t i = 0; i < agents; ++i) {
    mine->fenced[i] = mine->seen[i];
  }
}

void order_publish(int32_t thread) {
  published[thread] = now++;
}
