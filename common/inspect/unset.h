/** @file
 * Local variables and global memory that are read before anything has set them.
 *
 * A byte counts as unset if no write to it was seen, and it still holds its part of SIM_UNSET_WORD.
 * The second test is for writes that the inspector cannot see, such as libc's.
 */
#pragma once

#include "common/inspect/areas.h"

/** The part of one thread's stack that has held unset variables. All zero if none has. */
typedef struct {
  uintptr_t low, high;
} UnsetSpan;

/** A thread, whose stack ends at `stack_top`, declares a variable with no value. */
void declare_unset(int32_t thread, uintptr_t stack_top, UnsetSpan *span, const char *name,
                   void *start, size_t bytes);

/** It writes some of its stack, ... */
void set_local(int32_t thread, const void *address, size_t bytes);

/** ... or reads it, which faults if none of the bytes is set. `remedy` would have set them. */
void check_local(int32_t thread, const void *address, size_t bytes, const char *remedy);

/** A barrier opens for the whole block. */
void count_block_barrier(void);

/** Bytes of global memory are written, ... */
void set_global(Area *area, const void *address, size_t bytes);

/** ... or the running thread reads them, which faults if none is set. */
void check_global(const Area *area, const void *address, size_t bytes);

/** How many of these bytes of global memory lie in words that were never set. */
size_t count_unset(const void *address, size_t bytes);

/** Makes a whole area count as unset, whatever it holds. `cause` ends the fault's message. */
void declare_unset_area(const void *start, const char *cause);
