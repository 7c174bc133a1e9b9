// Runs one cluster of blocks, with a fiber for each thread. Most launches have clusters of one.
//
// A thread runs until it must wait, or returns. The order is shuffled, and a warp runs on as far as
// it can before the next has its turn. So a kernel that needs a barrier, and lacks it, reads stale
// data here at once; on a GPU it may be lucky for a long time.
#include "common/sim/threads.h"

#include "common/cuda_c.h"
#include "common/random.h"
#include "common/sim/deferred.h"
#include "common/sim/fiber.h"

#include <string.h>

typedef enum { READY, AT_BARRIER, ASLEEP, RETURNED } ThreadState;

typedef struct {
  ThreadState state;
  SimBarrier kind; // of the barrier that it waits at
  int line;
  const char *file;
  const void *mbarrier; // that it sleeps on
} Thread;

enum { MAX_WARPS = MAX_FIBERS / WARP_THREADS, GATHER_BYTES = 32 };
static_assert(MAX_BLOCK_THREADS * MAX_CLUSTER_BLOCKS <= MAX_FIBERS, "a fiber for every thread");

uint3 threadIdx, blockIdx, blockDim, gridDim;

static struct {
  uint32_t first_block;
  int32_t blocks, block_threads, block_warps;
  int32_t unreturned[MAX_CLUSTER_BLOCKS];
  void (*body)(void);
} cluster;

static Thread threads[MAX_FIBERS];
static struct { int32_t thread, rank, warp; } running;
static uint32_t barriers_opened[MAX_WARPS];
static uint64_t schedule_seed;

int32_t running_thread(void) {
  return running.thread;
}

int32_t sim_cluster_rank(void) {
  return running.rank;
}

bool block_is_running(int32_t rank) {
  return rank >= 0 && rank < cluster.blocks && cluster.unreturned[rank] > 0;
}

void sim_barrier(SimBarrier kind, const char *file, int line) {
  if (kind == SIM_BLOCK_BARRIER || kind == SIM_WARP_BARRIER) {
    WATCH_INSTRUCTION(kind == SIM_BLOCK_BARRIER ? OP_SYNCTHREADS : OP_SYNCWARP);
  }
  threads[running.thread] = (Thread){AT_BARRIER, kind, line, file, NULL};
  fiber_yield();
}

// Two trays in turn, since a quick lane fills the next before a slow one has read this.
const void *sim_gather_at(const void *mine, size_t bytes, const char *file, int line) {
  static alignas(16) char trays[MAX_WARPS][2][WARP_THREADS * GATHER_BYTES];
  assert(bytes <= GATHER_BYTES);
  if ((threadIdx.x | (WARP_THREADS - 1)) >= blockDim.x) {
    kernel_fault("thread %u is in a warp of fewer than 32 threads, and the instruction at %s:%d "
                 "needs them all",
                 threadIdx.x, file, line);
  }
  char *tray = trays[running.warp][barriers_opened[running.warp] % 2];
  memcpy(tray + threadIdx.x % WARP_THREADS * bytes, mine, bytes);
  sim_barrier(SIM_WARP_INSTRUCTION, file, line);
  return tray;
}

void sim_sleep_on(const void *barrier) {
  threads[running.thread] = (Thread){.state = ASLEEP, .mbarrier = barrier};
  fiber_yield();
}

// The first thread from `thread` on that sleeps on the barrier, or -1.
static int32_t next_sleeper(const void *barrier, int32_t thread) {
  for (; thread < cluster.blocks * cluster.block_threads; ++thread) {
    if (threads[thread].state == ASLEEP && threads[thread].mbarrier == barrier) {
      return thread;
    }
  }
  return -1;
}

bool has_sleeper(const void *barrier) {
  return next_sleeper(barrier, 0) >= 0;
}

void sim_wake(const void *barrier) {
  for (int32_t thread = 0; (thread = next_sleeper(barrier, thread)) >= 0;) {
    threads[thread].state = READY;
  }
}

static void thread_body(void) {
  WATCH(watch_thread(__builtin_frame_address(0)));
  cluster.body();
  threads[running.thread].state = RETURNED;
  --cluster.unreturned[running.rank];
}

static void shuffle(int32_t *order, int32_t count) {
  for (int32_t i = 0; i < count; ++i) {
    const int32_t other = (int32_t)((random_next(&schedule_seed) >> 32) * (uint64_t)(i + 1) >> 32);
    order[i] = i;
    order[i] = order[other];
    order[other] = i;
  }
}

static bool at_same_barrier(const Thread *one, const Thread *other) {
  return other->state == AT_BARRIER && other->kind == one->kind && other->line == one->line &&
         (other->file == one->file || strcmp(other->file, one->file) == 0);
}

// Opens a barrier of this kind if all of the group wait at it.
static bool open_barrier(SimBarrier kind, int32_t first, int32_t count) {
  Thread *group = &threads[first];
  bool all = group->state == AT_BARRIER && group->kind == kind;
  for (int32_t i = 1; all && i < count; ++i) {
    all = at_same_barrier(group, &group[i]);
  }
  for (int32_t i = 0; all && i < count; ++i) {
    group[i].state = READY;
  }
  if (all) {
    WATCH(watch_barrier(kind, first, count));
  }
  return all;
}

// Runs a warp until it has returned, or waits for others. False if none of it could run.
static bool run_warp(int32_t warp) {
  const int32_t first_in_block = warp % cluster.block_warps * WARP_THREADS;
  const int32_t lanes = min(WARP_THREADS, cluster.block_threads - first_in_block);
  running.warp = warp;
  running.rank = warp / cluster.block_warps;
  blockIdx.x = cluster.first_block + (uint32_t)running.rank;
  const int32_t first = running.rank * cluster.block_threads + first_in_block;
  int32_t order[WARP_THREADS];
  shuffle(order, lanes);
  for (bool ran = false;; ++barriers_opened[warp]) {
    for (int32_t turn = 0; turn < lanes; ++turn) {
      running.thread = first + order[turn];
      if (threads[running.thread].state == READY) {
        threadIdx.x = (uint32_t)(first_in_block + order[turn]);
        WATCH(watch_turn(running.thread));
        fiber_run(running.thread);
        ran = true;
      }
    }
    WATCH(watch_warp_pause());
    if (!open_barrier(SIM_WARP_INSTRUCTION, first, lanes) &&
        !open_barrier(SIM_WARP_BARRIER, first, lanes)) {
      return ran;
    }
  }
}

// Gives every warp a turn, and opens the barriers that are full. False if nothing happened.
static bool run_round(void) {
  const int32_t warps = cluster.blocks * cluster.block_warps;
  int32_t order[MAX_WARPS];
  shuffle(order, warps);
  bool moved = false;
  for (int32_t turn = 0; turn < warps; ++turn) {
    moved |= run_warp(order[turn]);
  }
  for (int32_t rank = 0; rank < cluster.blocks; ++rank) {
    moved |= open_barrier(SIM_BLOCK_BARRIER, rank * cluster.block_threads, cluster.block_threads);
  }
  return open_barrier(SIM_CLUSTER_BARRIER, 0, cluster.blocks * cluster.block_threads) || moved;
}

// Makes a thread the subject of the next fault, and gives its number in its block.
static int32_t blame(int32_t thread) {
  blockIdx.x = cluster.first_block + (uint32_t)(thread / cluster.block_threads);
  return thread % cluster.block_threads;
}

// Faults, with the reason why the barrier that `waiter` is at stays shut.
static void explain_barrier(int32_t waiter) {
  const Thread *at = &threads[waiter];
  const bool of_warp = at->kind == SIM_WARP_INSTRUCTION || at->kind == SIM_WARP_BARRIER;
  int32_t other = at->kind == SIM_CLUSTER_BARRIER ? 0 : waiter - blame(waiter);
  other += of_warp ? blame(waiter) / WARP_THREADS * WARP_THREADS : 0;
  while (at_same_barrier(at, &threads[other])) {
    ++other;
  }
  const Thread *peer = &threads[other];
  const char *what = at->kind == SIM_WARP_INSTRUCTION ? "warp instruction" : "barrier";
  const char *who = of_warp ? "lane of a warp" : "thread";
  WATCH(watch_waiter(waiter));
  if (peer->state == RETURNED) {
    kernel_fault("thread %d waits at the %s at %s:%d for thread %d, which has returned. Every %s "
                 "must reach it: look for an early return, or a branch that only some take.",
                 blame(waiter), what, at->file, at->line, other % cluster.block_threads, who);
  }
  WATCH(watch_waiter(other));
  kernel_fault("deadlock: thread %d waits at %s:%d, and thread %d at %s:%d. Every %s must reach "
               "the same %s: look for a branch or a loop that depends on the thread.",
               blame(waiter), at->file, at->line, other % cluster.block_threads, peer->file,
               peer->line, who, what);
}

// A consumer may wait rightly, for a producer that waits wrongly. So one at another mbarrier is
// shown too.
static void call_other_sleeper(int32_t sleeper) {
  for (int32_t other = sleeper; other < cluster.blocks * cluster.block_threads; ++other) {
    if (threads[other].state == ASLEEP && threads[other].mbarrier != threads[sleeper].mbarrier) {
      WATCH(watch_waiter(other));
      return;
    }
  }
}

// Nothing can run: a fault, unless every thread has returned.
static void require_all_returned(void) {
  const int32_t count = cluster.blocks * cluster.block_threads;
  for (int32_t thread = 0; thread < count; ++thread) {
    if (threads[thread].state == ASLEEP) {
      WATCH(watch_waiter(thread));
      WATCH(call_other_sleeper(thread));
      kernel_fault("deadlock: thread %d waits for an mbarrier whose phase can never end. Check "
                   "its count of arrivals, the bytes that it expects, and the parity waited for.",
                   blame(thread));
    }
  }
  for (int32_t thread = 0; thread < count; ++thread) {
    if (threads[thread].state == AT_BARRIER) {
      explain_barrier(thread);
    }
  }
}

void run_cluster(uint32_t first_block, int32_t blocks, void (*body)(void)) {
  cluster.first_block = first_block;
  cluster.blocks = blocks;
  cluster.block_threads = (int32_t)blockDim.x;
  cluster.block_warps = (cluster.block_threads + WARP_THREADS - 1) / WARP_THREADS;
  cluster.body = body;
  for (int32_t rank = 0; rank < blocks; ++rank) {
    cluster.unreturned[rank] = cluster.block_threads;
  }
  for (int32_t thread = 0; thread < blocks * cluster.block_threads; ++thread) {
    threads[thread].state = READY;
    fiber_restart(thread, thread_body);
  }
  forget_deferred();
  WATCH(watch_cluster(first_block, blocks, cluster.block_threads));
  while (run_round() || finish_awaited()) {
  }
  require_all_returned();
  WATCH(watch_cluster_end());
}
