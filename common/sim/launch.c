// Runs a kernel on the CPU: one block at a time, one fiber for each of its threads.
//
// A thread runs until it reaches a barrier or returns. The order is shuffled for every block, and a
// warp runs on as far as it can before the next has its turn. So a kernel that needs a barrier, and
// lacks it, reads stale data here at once; on a GPU it may be lucky for a long time.
#include "common/cuda_c.h"
#include "common/gemm.h"
#include "common/random.h"
#include "common/sim/faults.h"
#include "common/sim/fiber.h"
#include "common/sim/memory.h"

#include <inttypes.h>
#include <string.h>

typedef enum { READY, AT_WARP_BARRIER, AT_BLOCK_BARRIER, RETURNED } ThreadState;

typedef struct {
  ThreadState state;
  int line; // of the barrier that it waits at
  const char *file;
} Thread;

uint3 threadIdx, blockIdx, blockDim, gridDim;

static struct {
  KernelFunction function;
  const Gemm *problem;
  size_t shared_bytes;
} launch;

static Thread block[MAX_FIBERS];
static uint64_t schedule_seed;

void sim_barrier(SimBarrier kind, const char *file, int line) {
  const ThreadState state = kind == SIM_WARP_BARRIER ? AT_WARP_BARRIER : AT_BLOCK_BARRIER;
  block[threadIdx.x] = (Thread){state, line, file};
  fiber_yield();
}

static void thread_body(void) {
  launch.function(*launch.problem);
  block[threadIdx.x].state = RETURNED;
}

static void shuffle(int32_t *order, int32_t count) {
  for (int32_t i = 0; i < count; ++i) {
    const int32_t other = (int32_t)((random_next(&schedule_seed) >> 32) * (uint64_t)(i + 1) >> 32);
    order[i] = i;
    order[i] = order[other];
    order[other] = i;
  }
}

// Faults unless `other` waits at the very barrier where `waiter` does.
static void require_same_barrier(int32_t waiter, int32_t other) {
  const Thread *at = &block[waiter];
  const Thread *peer = &block[other];
  if (peer->state == RETURNED) {
    kernel_fault("thread %d waits at the barrier at %s:%d for thread %d, which has returned. Every "
                 "thread must reach a barrier.",
                 waiter, at->file, at->line, other);
  }
  if (peer->state != at->state || peer->line != at->line ||
      (peer->file != at->file && strcmp(peer->file, at->file) != 0)) {
    kernel_fault("deadlock: thread %d waits at %s:%d, and thread %d at %s:%d. Every thread must "
                 "reach the same barrier.",
                 waiter, at->file, at->line, other, peer->file, peer->line);
  }
}

// Opens a barrier of this kind for a group of threads that have all stopped. False if none waits.
static bool release(ThreadState barrier, int32_t first, int32_t count) {
  int32_t waiter = first;
  while (waiter < first + count && block[waiter].state != barrier) {
    ++waiter;
  }
  if (waiter == first + count) {
    return false;
  }
  for (int32_t thread = first; thread < first + count; ++thread) {
    require_same_barrier(waiter, thread);
  }
  for (int32_t thread = first; thread < first + count; ++thread) {
    block[thread].state = READY;
  }
  return true;
}

// Runs a warp until it has returned, or waits for the other warps.
static void run_warp(int32_t warp) {
  const int32_t first = warp * WARP_THREADS;
  const int32_t lanes = min(WARP_THREADS, (int32_t)blockDim.x - first);
  int32_t order[WARP_THREADS];
  shuffle(order, lanes);
  do {
    for (int32_t turn = 0; turn < lanes; ++turn) {
      threadIdx.x = (uint32_t)(first + order[turn]);
      fiber_run(first + order[turn]);
    }
  } while (release(AT_WARP_BARRIER, first, lanes));
}

static void run_block(void) {
  const int32_t thread_count = (int32_t)blockDim.x;
  const int32_t warps = (thread_count + WARP_THREADS - 1) / WARP_THREADS;
  reset_shared_memory(launch.shared_bytes);
  for (int32_t thread = 0; thread < thread_count; ++thread) {
    block[thread].state = READY;
    fiber_restart(thread, thread_body);
  }
  do {
    int32_t order[MAX_FIBERS / WARP_THREADS];
    shuffle(order, warps);
    for (int32_t turn = 0; turn < warps; ++turn) {
      run_warp(order[turn]);
    }
  } while (release(AT_BLOCK_BARRIER, 0, thread_count));
}

static void run_grid(void) {
  for (blockIdx.x = 0; blockIdx.x < gridDim.x; ++blockIdx.x) {
    show_progress("simulating", blockIdx.x, gridDim.x);
    restart_watchdog(launch.problem->k);
    run_block();
  }
}

bool launch_kernel(KernelFunction function, int64_t blocks, int32_t threads, size_t shared_bytes,
                   const Gemm *problem) {
  if (blocks < 0 || blocks > INT32_MAX || threads < 1 || threads > MAX_FIBERS) {
    complain("the kernel asks for %" PRId64 " blocks of %d threads; the simulator allows %d of %d",
             blocks, threads, INT32_MAX, MAX_FIBERS);
    return false;
  }
  if (shared_bytes > SIM_SHARED_LIMIT) {
    complain("the kernel asks for %zu bytes of shared memory; the simulator allows %d",
             shared_bytes, SIM_SHARED_LIMIT);
    return false;
  }
  launch.function = function;
  launch.problem = problem;
  launch.shared_bytes = shared_bytes;
  gridDim = (uint3){(uint32_t)blocks, 1, 1};
  blockDim = (uint3){(uint32_t)threads, 1, 1};
  return run_catching_faults(run_grid);
}
