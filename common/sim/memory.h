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

/** Whether these bytes lie within one device_alloc(). */
bool is_global(const void *address, size_t bytes);

/** Whether these bytes lie in the running block's shared memory. */
bool is_shared(const void *address, size_t bytes);

/** Gives a new cluster its shared memory, full of junk, as real blocks find it. */
void reset_shared_memory(int32_t blocks, size_t dynamic_bytes);
