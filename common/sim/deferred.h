/** @file
 * The scheduler's view of the asynchronous operations that models.h puts off.
 */
#pragma once

#include <stdbool.h>

/** Drops every unfinished operation, before a new cluster starts. */
void forget_deferred(void);

/** Finishes the oldest operation whose mbarrier a thread sleeps on. False if there is none. */
bool finish_awaited(void);
