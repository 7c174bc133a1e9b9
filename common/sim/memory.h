/** @file
 * The simulator's global and shared memory.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SIM_SHARED_LIMIT = 227 * 1024 /**< A block's dynamic shared memory, as on an H100. */ };

/** Fresh pages with an untouchable fence on each side. Untouched pages cost nothing. */
void *map_fenced(size_t bytes);

/** Whether `bytes` at `address` lie within `size` at `start`. */
bool within(const void *address, size_t bytes, const void *start, size_t size);

/** The start of the device_alloc() that holds all of these bytes, or NULL. */
const void *allocation_of(const void *address, size_t bytes);

/** A stretch of memory. */
typedef struct {
  const char *start;
  size_t bytes;
} Span;

/** Where the program's `__shared__` variables lie, SIM_SHARED_SPACING apart. */
Span static_shared_span(void);

/** The dynamic shared memory of the cluster's block `rank`. */
Span dynamic_shared_span(int32_t rank);

/** Whether these bytes lie in the running block's shared memory. */
bool is_shared(const void *address, size_t bytes);

/** Gives a new cluster its shared memory, full of junk, as real blocks find it. */
void reset_shared_memory(int32_t blocks, size_t dynamic_bytes);
