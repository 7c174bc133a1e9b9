#include "common/inspect/unset.h"

#include "common/inspect/witnesses.h"
#include "common/sim/faults.h"
#include "common/sim/fiber.h"
#include "common/sim/threads.h"
#include "common/text.h"

#include <stdlib.h>

enum { REMEMBERED = 16 /* declarations, for their names */, WORD_BYTES = 4 };

typedef struct {
  const char *name;
  const char *start;
  size_t bytes;
  uint64_t barriers; // that had opened by then
} Local;

typedef struct {
  const char *base; // of the stack
  uint32_t declared;
  Local locals[REMEMBERED];
  uint8_t set_bits[STACK_BYTES / 8];
} Stack;

static Stack *stacks[MAX_FIBERS];
static uint64_t barriers;

static bool has_bit(const uint8_t *bits, size_t index) {
  return bits && bits[index / 8] >> index % 8 & 1;
}

static void put_bits(uint8_t *bits, size_t first, size_t count, bool value) {
  for (const size_t end = first + count; first < end;) {
    const size_t run = end - first < 8 - first % 8 ? end - first : 8 - first % 8;
    const uint32_t mask = ((1U << run) - 1) << first % 8;
    bits[first / 8] = (uint8_t)(value ? bits[first / 8] | mask : bits[first / 8] & ~mask);
    first += run;
  }
}

// `bits` begins at `base`, which is aligned. Whole words are compared, since a byte may be
// anything.
static bool is_unset(const uint8_t *bits, const char *base, size_t offset, size_t bytes,
                     bool compares) {
  for (size_t i = offset; i < offset + bytes; ++i) {
    if (has_bit(bits, i)) {
      return false;
    }
  }
  const size_t end = (offset + bytes + WORD_BYTES - 1) / WORD_BYTES * WORD_BYTES;
  for (size_t i = offset / WORD_BYTES * WORD_BYTES; compares && i < end; ++i) {
    if (!has_bit(bits, i) && (uint8_t)base[i] != (uint8_t)(SIM_UNSET_WORD >> i % WORD_BYTES * 8)) {
      return false;
    }
  }
  return true;
}

void declare_unset(int32_t thread, uintptr_t stack_top, UnsetSpan *span, const char *name,
                   void *start, size_t bytes) {
  if (!stacks[thread]) {
    stacks[thread] = allocate(sizeof(Stack));
    stacks[thread]->base = (const char *)(stack_top - STACK_BYTES); // NOLINT(*-no-int-to-ptr)
    put_bits(stacks[thread]->set_bits, 0, STACK_BYTES, true);
  }
  Stack *stack = stacks[thread];
  put_bits(stack->set_bits, (size_t)((char *)start - stack->base), bytes, false);
  stack->locals[stack->declared++ % REMEMBERED] = (Local){name, start, bytes, barriers};
  const uintptr_t at = (uintptr_t)start;
  span->low = span->high == 0 || at < span->low ? at : span->low;
  span->high = at + bytes > span->high ? at + bytes : span->high;
}

void set_local(int32_t thread, const void *address, size_t bytes) {
  put_bits(stacks[thread]->set_bits, (size_t)((const char *)address - stacks[thread]->base), bytes,
           true);
}

void count_block_barrier(void) {
  ++barriers;
}

static const Local *local_at(const Stack *stack, const void *address) {
  for (uint32_t age = 1; age <= REMEMBERED; ++age) {
    const Local *local = &stack->locals[(stack->declared - age) % REMEMBERED];
    if (within(address, 1, local->start, local->bytes)) {
      return local;
    }
  }
  return NULL;
}

// Whether another thread has set its own copy of these bytes, and a barrier has come between.
static bool was_meant_shared(const Local *local, size_t offset, size_t bytes) {
  for (int32_t other = 0; local->barriers != barriers && other < threads_per_block(); ++other) {
    const Stack *stack = stacks[other];
    const Local *twin = stack ? local_at(stack, stack->base + offset) : NULL;
    if (twin && twin->name == local->name && twin->barriers == local->barriers &&
        !is_unset(stack->set_bits, stack->base, offset, bytes, true)) {
      return true;
    }
  }
  return false;
}

void check_local(int32_t thread, const void *address, size_t bytes, const char *remedy) {
  const Stack *stack = stacks[thread];
  const size_t offset = (size_t)((const char *)address - stack->base);
  if (!is_unset(stack->set_bits, stack->base, offset, bytes, true)) {
    return;
  }
  const Local *local = local_at(stack, address);
  kernel_fault("thread %s uses %s%s, which it has never set. The usual cause is %s.",
               sim_thread_name(), local && local->bytes > bytes ? "a part of " : "",
               local ? local->name : "a local variable",
               local && was_meant_shared(local, offset, bytes)
                   ? "a forgotten __shared__: without it each thread has a copy of its own, and "
                     "another thread has set this in its copy"
                   : text("a missing %s: a local variable does not begin as zero", remedy));
}

// A variable begins with a value, and a vast allocation with untouched pages.
static bool is_followed(const Area *area) {
  return (area->region->began_unset || area->unset_cause) && !area->read_only;
}

static size_t offset_in_region(const Area *area, const void *address) {
  return (size_t)((const char *)address - area->region->start);
}

void set_global(Area *area, const void *address, size_t bytes) {
  if (is_followed(area)) {
    area->set_bits = area->set_bits ? area->set_bits : allocate(area->region->bytes / 8 + 1);
    put_bits(area->set_bits, offset_in_region(area, address), bytes, true);
  }
}

static bool is_unset_in(const Area *area, const void *address, size_t bytes) {
  return is_followed(area) && is_unset(area->set_bits, area->region->start,
                                       offset_in_region(area, address), bytes, !area->unset_cause);
}

void check_global(const Area *area, const void *address, size_t bytes) {
  if (is_unset_in(area, address, bytes)) {
    mark_scene(area, offset_in(area, address));
    kernel_fault("thread %s reads byte %zu of %s, which was never set. %s", sim_thread_name(),
                 offset_in(area, address), long_name(area),
                 area->unset_cause
                     ? area->unset_cause
                     : "The usual cause is a missing cudaMemcpy() or cudaMemset(), or one that was "
                       "given too few bytes: memory does not begin as zeros.");
  }
}

size_t count_unset(const void *address, size_t bytes) {
  const Area *area = area_of(address, bytes);
  size_t unset = 0;
  for (size_t at = 0; area && at < bytes; at += WORD_BYTES) {
    const size_t width = bytes - at < WORD_BYTES ? bytes - at : WORD_BYTES;
    unset += is_unset_in(area, (const char *)address + at, width) ? width : 0;
  }
  return unset;
}

void declare_unset_area(const void *start, const char *cause) {
  Area *area = area_of(start, 0);
  free(area->set_bits);
  area->set_bits = NULL;
  area->unset_cause = cause;
}
