/** @file
 * Doing many pieces of work at once, each in a process of its own, so that none can harm another.
 */
#pragma once

#include "common/base.h"

/** One piece of work. */
typedef bool (*Work)(size_t index, const void *context);

/** Does pieces 0 to `count` − 1, `jobs` at a time. Gives how many returned false, or died. */
size_t in_parallel(size_t count, int32_t jobs, Work work, const void *context);
