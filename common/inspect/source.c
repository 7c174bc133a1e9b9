#include "common/inspect/source.h"

#include "common/status.h"

#include <backtrace.h>
#include <stdio.h>
#include <string.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's marks
extern const char __executable_start[], __data_start[];

bool is_constant(const void *address) {
  return (uintptr_t)address >= (uintptr_t)__executable_start &&
         (uintptr_t)address < (uintptr_t)__data_start;
}

static void on_error(void *unused, const char *message, int number) {
  (void)unused, (void)number;
  fail(STATUS_FAILED, "the inspector cannot read its own debugging information: %s", message);
}

static struct backtrace_state *debugging_information(void) {
  static struct backtrace_state *state;
  if (!state) {
    state = backtrace_create_state(NULL, false, on_error, NULL);
  }
  return state;
}

static int add_line(void *calls_so_far, uintptr_t code, const char *file, int number,
                    const char *function) {
  Calls *calls = calls_so_far;
  const void *address = (const void *)code; // NOLINT(performance-no-int-to-ptr)
  if (file && function && is_constant(address) && !is_model(address)) {
    while (strncmp(file, "./", 2) == 0) {
      file += 2;
    }
    if (strncmp(file, "common/", strlen("common/")) != 0) {
      calls->lines[calls->count++] = (Line){file, function, number};
    }
  }
  return calls->count == MAX_CALLS;
}

Calls present_calls(bool for_caller) {
  Calls calls = {0};
  backtrace_full(debugging_information(), 0, add_line, on_error, &calls);
  for (int32_t first = 1; for_caller && first < calls.count; ++first) {
    if (strcmp(calls.lines[first].file, calls.lines[0].file) != 0) {
      calls.count -= first;
      memmove(calls.lines, &calls.lines[first], (size_t)calls.count * sizeof(Line));
      break;
    }
  }
  return calls;
}

static void set_variable(void *found, uintptr_t asked, const char *name, uintptr_t start,
                         uintptr_t bytes) {
  Variable *variable = found;
  if (name && start == asked) { // gcc calls a function's static variable "tiles.0"
    snprintf(variable->name, sizeof variable->name, "%.*s", (int)strcspn(name, "."), name);
    variable->bytes = bytes;
  }
}

Variable variable_at(const void *address) {
  Variable variable = {0};
  backtrace_syminfo(debugging_information(), (uintptr_t)address, set_variable, on_error, &variable);
  return variable;
}
