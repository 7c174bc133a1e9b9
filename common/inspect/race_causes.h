/** @file
 * Putting a race in shared memory into words.
 */
#pragma once

#include "common/inspect/order.h"
#include "common/inspect/sites.h"

/** One thread's use of shared memory. */
typedef struct {
  const Site *site;
  int32_t thread;
  bool unfinished; ///< A deferred operation, which has no moment yet.
  Moment moment;
  uint32_t bytes; ///< Of a deferred operation.
} Access;

/** How it uses its bytes. */
static inline Use use_of(const Access *access) {
  return operations[access->site->operation].use;
}

/** Whether it is an atomic function's. */
static inline bool is_atomic(const Access *access) {
  return access->site->operation == OP_SHARED_ATOMIC;
}

/** What went wrong between two accesses to a byte, and the usual cause. */
void describe_race(const Access *first, const Access *second, const char **what,
                   const char **cause);
