/** @file
 * From machine code back to the kernel's source, through the program's debugging information.
 */
#pragma once

#include "common/base.h"

/** One line of a kernel. */
typedef struct {
  const char *file, *function;
  int32_t number;
} Line;

enum { MAX_CALLS = 16 };

/** A line, then the line that called its function, and so on out to the kernel itself. */
typedef struct {
  Line lines[MAX_CALLS];
  int32_t count;
} Calls;

/** Where the running thread is. Lines of the simulator and of common/isa are left out.
 *
 * With `for_caller`, so are those of the innermost file, if any other is left.
 */
Calls present_calls(bool for_caller);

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

enum { NAME_BYTES = 64 };

/** A static variable. */
typedef struct {
  char name[NAME_BYTES];
  size_t bytes; ///< 0 if there is none.
} Variable;

/** The variable that begins at `address`. */
Variable variable_at(const void *address);
