/** @file
 * The calls that common/translate writes into a kernel's file.
 */
#pragma once

#include "common/sim/language.h"

SIM_BEGIN_C
/** Where some memory lies, and so who may touch it. */
typedef enum {
  SIM_GLOBAL,
  SIM_CONSTANT,
  SIM_SHARED,
  SIM_MANAGED, ///< From here on, the host may too.
  SIM_PINNED,
} SimSpace;

/** Follows the declaration of a `__shared__`, `__device__`, `__constant__` or `__managed__`.
 * `row_bytes` is 0 unless it has two dimensions or more.
 */
void sim_declare(SimSpace space, const char *name, const volatile void *start, size_t bytes,
                 size_t row_bytes, size_t element_bytes, size_t alignment);

/** Opens a kernel. `signature` is g++'s. `most_threads` is its `__launch_bounds__`, or 0. */
void sim_enter_kernel(const char *name, const char *signature, int most_threads);

/** What an `extern __shared__` array is. */
extern char sim_dynamic_shared[];

/** A kernel's printf(). */
__attribute__((format(printf, 1, 2))) int sim_printf(const char *format, ...);

/** A kernel's assert() has failed. */
__attribute__((noreturn)) void sim_assert_fail(const char *claim, const char *file, unsigned line,
                                               const char *function);

/** Fills memory with SIM_UNSET_WORD. */
static inline void sim_fill_unset(void *start, size_t bytes) {
  for (uint8_t *at = (uint8_t *)start; at < (uint8_t *)start + bytes; ++at) {
    *at = (uint8_t)(SIM_UNSET_WORD >> (uintptr_t)at % 4 * 8);
  }
}

/** The inspector's part in what follows. */
void sim_watch_unset(const char *name, void *start, size_t bytes);

/** Follows the declaration of a local variable with no value. With no name, reading it is no fault.
 */
static SIM_INLINE void sim_unset(const char *name, void *start, size_t bytes) {
#if defined(INSPECTED) && INSPECTED
  sim_watch_unset(name, start, bytes);
#else
  (void)name;
  sim_fill_unset(start, bytes);
#endif
}

/** The inspector's part in what follows. */
void sim_watch_unroll(int factor);

/** Comes in each iteration of a loop that has `#pragma unroll`. With no factor, that is 0. */
static SIM_INLINE void sim_unroll(int factor) {
#if defined(INSPECTED) && INSPECTED
  sim_watch_unroll(factor);
#else
  (void)factor;
#endif
}
SIM_END_C
