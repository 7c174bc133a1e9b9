#include "common/sim/barriers.h"
#include "common/sim/cuda_words.h"
#include "common/sim/models.h"
#include "common/sim/threads.h"

#include <string.h>

static const char *slot_of(const Meeting *meeting, int32_t lane) {
  return meeting->slots + (size_t)lane * SIM_SLOT_BYTES;
}

static bool came(const Meeting *meeting, int32_t lane) {
  return meeting->lanes >> lane & 1;
}

// A lane whose source lies outside its own segment of `width` reads itself.
static int32_t source_lane(SimShuffle kind, int32_t operand, int32_t width) {
  const int32_t lane = running_lane();
  const int32_t first = lane / width * width;
  switch (kind) {
  case SIM_FROM_LANE:
    return first + operand % width;
  case SIM_FROM_BELOW:
    return lane - operand >= first ? lane - operand : lane;
  case SIM_FROM_ABOVE:
    return lane + operand < first + width ? lane + operand : lane;
  default:
    return (lane ^ operand) < first + width ? lane ^ operand : lane;
  }
}

void sim_shuffle(SimShuffle kind, unsigned mask, void *value, size_t bytes, unsigned lane,
                 int width) {
  WATCH_INSTRUCTION(OP_SHUFFLE);
  if (width < 1 || width > WARP_THREADS || (width & (width - 1)) != 0) {
    kernel_fault("thread %s gives a shuffle the width %d, which must be 1, 2, 4, 8, 16 or 32",
                 sim_thread_name(), width);
  }
  const Meeting meeting = meet_lanes(SIM_LANES_INSTRUCTION, mask, value, bytes);
  const int32_t source = source_lane(kind, (int32_t)(lane % WARP_THREADS), width);
  if (came(&meeting, source)) {
    memcpy(value, slot_of(&meeting, source), bytes);
  } else {
    memset(value, 0, bytes);
    WATCH(watch_absent_lane());
  }
}

static unsigned lanes_holding(const Meeting *meeting, const void *value, size_t bytes) {
  unsigned lanes = 0;
  for (int32_t lane = 0; lane < WARP_THREADS; ++lane) {
    lanes |= (unsigned)(came(meeting, lane) && memcmp(slot_of(meeting, lane), value, bytes) == 0)
             << lane;
  }
  return lanes;
}

unsigned sim_ballot(unsigned mask, bool predicate) {
  WATCH_INSTRUCTION(OP_VOTE);
  const Meeting meeting = meet_lanes(SIM_LANES_INSTRUCTION, mask, &predicate, sizeof predicate);
  return lanes_holding(&meeting, &(bool){true}, sizeof predicate);
}

unsigned sim_match(unsigned mask, const void *value, size_t bytes) {
  WATCH_INSTRUCTION(OP_VOTE);
  const Meeting meeting = meet_lanes(SIM_LANES_INSTRUCTION, mask, value, bytes);
  return lanes_holding(&meeting, value, bytes);
}

unsigned sim_reduce(SimJoin join, unsigned mask, int64_t value) {
  WATCH_INSTRUCTION(OP_REDUCE);
  const Meeting meeting = meet_lanes(SIM_LANES_INSTRUCTION, mask, &value, sizeof value);
  for (int32_t lane = 0; lane < WARP_THREADS; ++lane) {
    if (came(&meeting, lane) && lane != running_lane()) {
      const int64_t other = *(const int64_t *)slot_of(&meeting, lane);
      value =
          (const int64_t[]){[SIM_SUM] = value + other,      [SIM_LEAST] = min(value, other),
                            [SIM_MOST] = max(value, other), [SIM_ALL_BITS] = value & other,
                            [SIM_ANY_BITS] = value | other, [SIM_ODD_BITS] = value ^ other}[join];
    }
  }
  return (unsigned)value;
}

void sim_syncwarp(unsigned mask) {
  WATCH_INSTRUCTION(OP_SYNCWARP);
  meet_lanes(SIM_WARP_BARRIER, mask, "", 0);
}

unsigned sim_activemask(void) {
  return converge_at(__builtin_return_address(0));
}

static Meeting meet_tile(SimBarrier of_lanes, int threads, const void *value, size_t bytes) {
  if (threads > WARP_THREADS) {
    return meet_warps(threads, value, bytes, NULL, 0);
  }
  const int32_t first = running_lane() / threads * threads;
  Meeting meeting = meet_lanes(of_lanes, ~0U >> (WARP_THREADS - threads) << first, value, bytes);
  meeting.slots = slot_of(&meeting, first);
  return meeting;
}

void sim_sync_tile(int threads) {
  WATCH_INSTRUCTION(OP_SYNCWARP);
  meet_tile(SIM_WARP_BARRIER, threads, "", 0);
}

const void *sim_gather_tile(int threads, const void *value, size_t bytes) {
  WATCH_INSTRUCTION(OP_SHUFFLE);
  const Meeting meeting = meet_tile(SIM_LANES_INSTRUCTION, threads, value, bytes);
  if (__builtin_popcount(meeting.lanes) < min(threads, WARP_THREADS)) {
    WATCH(watch_absent_lane());
  }
  return meeting.slots;
}

void sim_read_slot(void *value, size_t bytes, const void *slots, unsigned rank) {
  memcpy(value, (const char *)slots + (size_t)rank * SIM_SLOT_BYTES, bytes);
}

void sim_syncthreads(const char *file, int line) {
  WATCH_INSTRUCTION(OP_SYNCTHREADS);
  sim_barrier(SIM_BLOCK_BARRIER, file, line);
}

int sim_syncthreads_count(bool predicate, const char *file, int line) {
  WATCH_INSTRUCTION(OP_SYNCTHREADS);
  const Meeting meeting = meet_warps(threads_per_block(), &predicate, sizeof predicate, file, line);
  int count = 0;
  for (int32_t thread = 0; thread < threads_per_block(); ++thread) {
    count += *slot_of(&meeting, thread);
  }
  return count;
}
