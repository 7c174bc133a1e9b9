#include "common/inspect/order.h"

#include "common/sim/faults.h"
#include "common/sim/fiber.h"

#include <stdlib.h>
#include <string.h>

// The agents: the mbarriers, then one that stands for every atomic read, then the threads.
enum { MAX_MBARRIERS = 256, ACQUIRES = MAX_MBARRIERS, FIRST_THREAD };
enum { MAX_AGENTS = FIRST_THREAD + MAX_FIBERS };

// For each agent: the time up to which its accesses are known, and fenced. All who leave a barrier
// know the same, so they hold one of these between them until one learns more.
typedef struct Knowledge {
  uint32_t seen[MAX_AGENTS], fenced[MAX_AGENTS];
  int32_t holders;
  uint32_t told_at; // the last time that a barrier took it in
  struct Knowledge *next_spare;
} Knowledge;

typedef struct {
  const void *address;
  Knowledge gathering, ended;
} Mailbox;

// What the cluster's fences have had behind them, for the block or for the whole grid.
typedef struct {
  uint32_t gathered[MAX_AGENTS], released[MAX_AGENTS];
  bool has_news, has_released;
} Release;

typedef struct {
  uint32_t began;
  uint32_t *released; // once it has ended: to the grid, if anything
} Cluster;

// Time never goes back, so whatever an earlier cluster left here is too old to matter.
static uint32_t now = 1;
static Knowledge *of_thread[MAX_FIBERS], *spare;
static uint32_t published[MAX_FIBERS], acquired[MAX_FIBERS];
static Mailbox mailboxes[MAX_MBARRIERS];
static uint32_t mailbox_count, agents;
static Release to_block, to_grid;
static Cluster *clusters; // of this launch
static size_t cluster_count, cluster_room;
static uint64_t last_first_block;

static Knowledge *new_knowledge(void) {
  Knowledge *made = spare ? spare : allocate(sizeof *made);
  spare = made->next_spare;
  memset(made->seen, 0, agents * sizeof *made->seen);
  memset(made->fenced, 0, agents * sizeof *made->fenced);
  return made;
}

static void hand_to(int32_t thread, Knowledge *knowledge) {
  Knowledge *old = of_thread[thread];
  if (old && --old->holders == 0) {
    old->next_spare = spare;
    spare = old;
  }
  of_thread[thread] = knowledge;
  ++knowledge->holders;
}

void order_restart(uint64_t first_block, int32_t threads) {
  if (to_grid.has_released) {
    const size_t bytes = agents * sizeof *to_grid.released;
    clusters[cluster_count - 1].released = memcpy(allocate(bytes), to_grid.released, bytes);
  }
  while (first_block == 0 && cluster_count > 0) {
    free(clusters[--cluster_count].released);
  }
  agents = FIRST_THREAD + (uint32_t)threads;
  Knowledge *nothing = new_knowledge();
  for (int32_t thread = 0; thread < threads; ++thread) {
    hand_to(thread, nothing);
  }
  mailbox_count = 0;
  to_block.has_news = to_block.has_released = to_grid.has_news = to_grid.has_released = false;
  clusters = with_room(clusters, cluster_count, &cluster_room, sizeof *clusters);
  clusters[cluster_count++] = (Cluster){++now, NULL};
  last_first_block = first_block;
}

uint32_t agent_of(int32_t thread) {
  return FIRST_THREAD + (uint32_t)thread;
}

bool is_in_cluster(uint32_t time) {
  return time >= clusters[cluster_count - 1].began;
}

static const Cluster *cluster_at(uint32_t time) {
  size_t low = 0;
  for (size_t high = cluster_count; high - low > 1;) {
    const size_t middle = (low + high) / 2;
    *(clusters[middle].began <= time ? &low : &high) = middle;
  }
  return &clusters[low];
}

uint64_t first_block_at(uint32_t time) {
  const uint64_t blocks_each = cluster_count > 1 ? last_first_block / (cluster_count - 1) : 0;
  return (uint64_t)(cluster_at(time) - clusters) * blocks_each;
}

static void raise_all(uint32_t *restrict times, const uint32_t *restrict to) {
  for (uint32_t i = 0; i < agents; ++i) {
    times[i] = times[i] > to[i] ? times[i] : to[i];
  }
}

static void learn(Knowledge *restrict learner, const Knowledge *restrict from) {
  raise_all(learner->seen, from->seen);
  raise_all(learner->fenced, from->fenced);
}

static uint32_t last_acquire(int32_t thread) {
  const uint32_t heard_of = of_thread[thread]->seen[ACQUIRES];
  return acquired[thread] > heard_of ? acquired[thread] : heard_of;
}

// Adds all that a thread has done until now.
static void add_deeds(Knowledge *to, int32_t thread) {
  to->seen[agent_of(thread)] = now;
  to->seen[ACQUIRES] =
      acquired[thread] > to->seen[ACQUIRES] ? acquired[thread] : to->seen[ACQUIRES];
}

// A thread's knowledge, which it then shares with no other.
static Knowledge *own_knowledge(int32_t thread) {
  if (of_thread[thread]->holders > 1) {
    Knowledge *copy = new_knowledge();
    learn(copy, of_thread[thread]);
    hand_to(thread, copy);
  }
  return of_thread[thread];
}

// What a thread has to tell: all that it knows, and all that it has done.
static Knowledge *news_of(int32_t thread) {
  add_deeds(own_knowledge(thread), thread);
  ++now;
  return of_thread[thread];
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
  return (Moment){agent_of(thread), now};
}

Moment landing_moment(const void *barrier) {
  Mailbox *mailbox = mailbox_of(barrier);
  const Moment landing = {(uint32_t)(mailbox - mailboxes), now++};
  mailbox->gathering.seen[landing.agent] = landing.time;
  return landing;
}

bool is_behind(Moment moment, int32_t thread) {
  return moment.agent == agent_of(thread) || moment.time <= of_thread[thread]->seen[moment.agent] ||
         (moment.time <= to_block.released[moment.agent] && moment.time <= last_acquire(thread));
}

bool has_acquired(int32_t thread) {
  return is_in_cluster(last_acquire(thread));
}

bool is_behind_in_grid(Moment moment, int32_t thread) {
  if (is_in_cluster(moment.time)) {
    return is_behind(moment, thread);
  }
  const uint32_t *released = has_acquired(thread) ? cluster_at(moment.time)->released : NULL;
  return released && moment.time <= released[moment.agent];
}

bool has_heard_from(Moment moment, int32_t thread) {
  return has_acquired(thread) && moment.time <= last_acquire(thread) &&
         (is_in_cluster(moment.time) ? to_block.has_released
                                     : cluster_at(moment.time)->released != NULL);
}

bool is_fenced(Moment moment, int32_t thread) {
  return moment.time <= of_thread[thread]->fenced[moment.agent];
}

void order_barrier(SimBarrier kind, int32_t first, int32_t count, uint32_t lanes) {
  Knowledge *pooled = new_knowledge();
  if (kind == SIM_CLUSTER_BARRIER) { // the relaxed form: see cluster_sync()
    memcpy(&pooled->seen[agent_of(first)], &published[first], (size_t)count * sizeof *published);
    for (int32_t thread = first; thread < first + count; ++thread) {
      learn(own_knowledge(thread), pooled);
    }
    pooled->next_spare = spare;
    spare = pooled;
    return;
  }
  for (int32_t thread = first; thread < first + count; ++thread) {
    if (lanes >> (thread - first) % WARP_THREADS & 1) {
      if (of_thread[thread]->told_at != now) {
        of_thread[thread]->told_at = now;
        learn(pooled, of_thread[thread]);
      }
      add_deeds(pooled, thread);
      hand_to(thread, pooled);
    }
  }
  ++now;
}

void order_fence(int32_t thread, bool beyond_block) {
  const Knowledge *mine = news_of(thread);
  raise_all(to_block.gathered, mine->seen);
  to_block.has_news = true;
  if (beyond_block) {
    raise_all(to_grid.gathered, mine->seen);
    to_grid.has_news = true;
  }
}

static void release(Release *to) {
  if (to->has_news) {
    raise_all(to->released, to->gathered);
    to->has_news = false;
    to->has_released = true;
  }
}

void order_atomic(int32_t thread, bool reads, bool writes) {
  if (reads) {
    acquired[thread] = now;
  }
  if (writes) {
    release(&to_block);
    release(&to_grid);
  }
}

void order_arrival(int32_t thread, const void *barrier) {
  Knowledge *gathering = &mailbox_of(barrier)->gathering;
  learn(gathering, of_thread[thread]);
  add_deeds(gathering, thread);
  ++now;
}

void order_phase_end(const void *barrier) {
  Mailbox *mailbox = mailbox_of(barrier);
  learn(&mailbox->ended, &mailbox->gathering);
}

void order_wait_over(int32_t thread, const void *barrier) {
  learn(own_knowledge(thread), &mailbox_of(barrier)->ended);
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
