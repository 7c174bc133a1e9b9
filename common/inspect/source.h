/** @file
 * From machine code back to the source, through the program's debugging information.
 */
#pragma once

#include "common/status.h"

/** One line of a program. */
typedef struct {
  const char *file, *function;
  int32_t number;
} Line;

enum { MAX_CALLS = 16 };

/** A line, then the line that called its function, and so on out to the kernel, or to main(). */
typedef struct {
  Line lines[MAX_CALLS];
  int32_t count;
} Calls;

/** Where the caller is. Lines of the simulator, of common/isa and of the system are left out.
 *
 * With `for_caller`, so are those of the innermost file, if any other is left.
 */
Calls present_calls(bool for_caller);

/** The first of them that is not in an accessor: a small function, which is told what to touch. */
Line line_of_address(const Calls *calls);

/** Prints them, under an error. */
void explain_calls(const Calls *calls);

/** Prints an error and where the host is, and exits 1. */
PRINTF_LIKE(1) __attribute__((noreturn)) void host_fault(const char *format, ...);

/** The same for what the simulator cannot do, with exit status 2. */
PRINTF_LIKE(1) __attribute__((noreturn)) void give_up(const char *format, ...);

/** Whether give_up() has been called. */
bool has_given_up(void);

/** The address of the function that holds this code. */
uintptr_t function_at(const void *code);

// NOLINTBEGIN(bugprone-reserved-identifier): the linker marks the ends of their section
extern const char __start_sim_isa[] __attribute__((weak));
extern const char __stop_sim_isa[] __attribute__((weak));
// NOLINTEND(bugprone-reserved-identifier)

/** Whether this code belongs to an ISA_INLINE function. */
static inline bool is_model(const void *code) {
  return (uintptr_t)code >= (uintptr_t)__start_sim_isa &&
         (uintptr_t)code <= (uintptr_t)__stop_sim_isa;
}

/** Whether these bytes are among the program's constants. */
bool is_constant(const void *address);
