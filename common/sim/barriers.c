#include "common/sim/barriers.h"

#include "common/sim/faults.h"
#include "common/sim/threads.h"
#include "common/sim/waiting.h"
#include "common/sim/warp.h"

#include <string.h>

typedef struct {
  alignas(16) char bytes[SIM_SLOT_BYTES];
} Slot;

// A quick thread offers its next value before a slow one has read the last, so they are copied when
// the barrier opens: apart for lanes and for warps, which open at different times.
static Slot offered[MAX_FIBERS], among_lanes[MAX_FIBERS], among_warps[MAX_FIBERS];

static void offer(Waiter waiter, const void *value, size_t bytes) {
  if (bytes > SIM_SLOT_BYTES) {
    kernel_fault("a thread may hand another at most %d bytes, not %zu", SIM_SLOT_BYTES, bytes);
  }
  memcpy(&offered[running_thread()], value, bytes);
  waiter.brings_value = bytes > 0;
  wait_as(waiter);
}

Meeting meet_lanes(SimBarrier kind, uint32_t mask, const void *value, size_t bytes) {
  if (is_in_kernel() && !(mask >> running_lane() & 1)) {
    kernel_fault("thread %s calls a warp intrinsic with the mask 0x%08x, which lacks its own lane, "
                 "%d. Only the lanes of the mask may call it.",
                 sim_thread_name(), mask, running_lane());
  }
  offer((Waiter){AT_BARRIER, kind, .group = mask}, value, bytes);
  return (Meeting){waiters[running_thread()].group,
                   among_lanes[running_thread() - running_lane()].bytes};
}

Meeting meet_warps(int32_t count, const void *value, size_t bytes, const char *file, int line) {
  if (threads_per_block() % count != 0) {
    kernel_fault("a block of %d threads is not whole tiles of %d", threads_per_block(), count);
  }
  offer(file ? (Waiter){AT_BARRIER, SIM_BLOCK_BARRIER, file, .line = line}
             : (Waiter){AT_BARRIER, SIM_TILE_BARRIER, .group = (uint32_t)count},
        value, bytes);
  return (Meeting){~0U, among_warps[running_thread() - sim_thread_rank() % count].bytes};
}

uint32_t converge_at(const void *code) {
  wait_as((Waiter){CONVERGING, .place = code});
  return waiters[running_thread()].group;
}

bool open_barrier(SimBarrier kind, int32_t first, int32_t count) {
  Waiter *group = &waiters[first];
  bool all = group->state == AT_BARRIER && group->kind == kind;
  for (int32_t i = 1; all && i < count; ++i) {
    all = at_same_barrier(group, &group[i]);
  }
  if (!all) {
    return false;
  }
  for (int32_t i = 0; i < count; ++i) {
    group[i].state = READY;
  }
  if (group->brings_value) {
    memcpy(&among_warps[first], &offered[first], (size_t)count * sizeof(Slot));
  }
  WATCH(watch_barrier(kind, first, count, ~0U));
  return true;
}

// Lets these lanes of a warp go on, and tells each who they were.
static void release_lanes(int32_t first, uint32_t lanes) {
  for (uint32_t left = lanes; left != 0; left &= left - 1) {
    const int32_t thread = first + __builtin_ctz(left);
    waiters[thread].state = READY;
    waiters[thread].group = lanes;
    among_lanes[thread] = offered[thread];
  }
}

bool open_masks(int32_t first, int32_t count) {
  bool opened = false;
  for (int32_t lead = 0; lead < count; ++lead) {
    const Waiter *at = &waiters[first + lead];
    bool all = at->state == AT_BARRIER &&
               (at->kind == SIM_LANES_INSTRUCTION || at->kind == SIM_WARP_BARRIER);
    uint32_t present = 0;
    for (int32_t lane = 0; all && lane < count; ++lane) {
      if (at->group >> lane & 1 && waiters[first + lane].state != RETURNED) {
        all = at_same_barrier(at, &waiters[first + lane]);
        present |= 1U << lane;
      }
    }
    if (all) {
      for (uint32_t absent = at->group & ~present; absent != 0; absent &= absent - 1) {
        among_lanes[first + __builtin_ctz(absent)] = (Slot){{0}};
      }
      release_lanes(first, present);
      WATCH(watch_barrier(at->kind, first, count, present));
      opened = true;
    }
  }
  return opened;
}

// Those that are earliest in the code go first, since they may yet join the others.
bool open_convergence(int32_t first, int32_t lanes) {
  uintptr_t earliest = UINTPTR_MAX;
  uint32_t present = 0;
  for (int32_t lane = 0; lane < lanes; ++lane) {
    const uintptr_t code = (uintptr_t)waiters[first + lane].place;
    if (waiters[first + lane].state == CONVERGING && code <= earliest) {
      present = (code == earliest ? present : 0) | 1U << lane;
      earliest = code;
    }
  }
  release_lanes(first, present);
  return present != 0;
}
