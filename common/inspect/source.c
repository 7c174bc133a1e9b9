#include "common/inspect/source.h"

#include "common/sim/launch.h"
#include "common/sim/threads.h"
#include "common/text.h"

#include <backtrace.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
extern const char __executable_start[], __data_start[]; // the linker's marks
extern const char __start_sim_accessors[] __attribute__((weak));
extern const char __stop_sim_accessors[] __attribute__((weak));
extern char *__cxa_demangle(const char *name, char *buffer, size_t *bytes, int *status)
    __attribute__((weak)); // a program with any C++ in it has this
// NOLINTEND(bugprone-reserved-identifier)

static bool gave_up;

bool is_constant(const void *address) {
  return (uintptr_t)address >= (uintptr_t)__executable_start &&
         (uintptr_t)address < (uintptr_t)__data_start;
}

static void on_error(void *unused, const char *message, int number) {
  (void)unused, (void)number;
  fail(STATUS_FAILED, "the simulator cannot read its own debugging information: %s", message);
}

static struct backtrace_state *debugging_information(void) {
  static struct backtrace_state *state;
  if (!state) {
    state = backtrace_create_state(NULL, false, on_error, NULL);
  }
  return state;
}

static bool is_hidden(const char *file) {
  static const char *const parts[] = {"common/sim/",         "common/simulate/", "common/inspect/",
                                      "common/isa/",         "common/cpu/",      "common/lab/",
                                      "common/harness/",     "common/cuda_c.h",  "/usr/include/",
                                      "/usr/local/include/", "/usr/lib/gcc/",    "/include/c++/"};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; ++i) {
    if (strstr(file, parts[i])) {
      return true;
    }
  }
  return false;
}

// "float ns::sum<4>(float *)" becomes "ns::sum". A lambda is named after the function that has it.
static const char *plain_name(const char *function) {
  static const char anonymous[] = "(anonymous namespace)::";
  char *full = __cxa_demangle && begins_with(function, "_Z")
                   ? __cxa_demangle(function, NULL, NULL, NULL)
                   : NULL;
  if (!full) {
    return is_in_kernel() && strcmp(function, "operator()") == 0
               ? strndup(running_kernel(), strcspn(running_kernel(), " "))
               : function;
  }
  char *to = full;
  int depth = 0;
  for (const char *from = full; *from; ++from) {
    if (begins_with(from, anonymous)) {
      from += strlen(anonymous) - 1;
    } else if (*from == '<' || *from == '>') {
      depth += *from == '<' ? 1 : -1;
    } else if (depth == 0 && *from == '(') {
      break;
    } else if (depth == 0 && *from == ' ') {
      to = full;
    } else if (depth == 0) {
      *to++ = *from;
    }
  }
  *to = '\0';
  return full;
}

typedef struct {
  Calls calls;
  bool is_launching; // whether the next line is the kernel's own, which the host has called
} Walk;

static int add_line(void *so_far, uintptr_t code, const char *file, int number,
                    const char *function) {
  Walk *walk = so_far;
  Calls *calls = &walk->calls;
  const void *address = (const void *)code; // NOLINT(performance-no-int-to-ptr)
  if (!file || !function || !is_constant(address) || is_model(address)) {
    return false;
  }
  while (begins_with(file, "./")) {
    file += 2;
  }
  const bool is_launched = walk->is_launching;
  walk->is_launching = strstr(function, "sim_run_body");
  if (!is_hidden(file) && !is_launched) {
    calls->lines[calls->count++] = (Line){file, plain_name(function), number};
  }
  // In C++ a kernel's body is a lambda, which this header calls.
  return calls->count == MAX_CALLS ||
         (calls->count > 0 && strstr(file, "common/simulate/include/sim_launch.h"));
}

Calls present_calls(bool for_caller) {
  Walk walk = {0};
  backtrace_full(debugging_information(), 0, add_line, on_error, &walk);
  Calls calls = walk.calls;
  for (int32_t first = 1; for_caller && first < calls.count; ++first) {
    if (strcmp(calls.lines[first].file, calls.lines[0].file) != 0) {
      calls.count -= first;
      memmove(calls.lines, &calls.lines[first], (size_t)calls.count * sizeof(Line));
      break;
    }
  }
  return calls;
}

// common/translate leaves a string for each accessor: its first line, its last, and its file.
static bool is_in_accessor(const Line *line) {
  const char *name = strrchr(line->file, '/') ? strrchr(line->file, '/') + 1 : line->file;
  for (const char *at = __start_sim_accessors; (uintptr_t)at < (uintptr_t)__stop_sim_accessors;
       at += strlen(at) + 1) {
    char *rest = NULL;
    const long first = strtol(at, &rest, 10);
    const long last = strtol(rest, &rest, 10);
    if (line->number >= first && line->number <= last && strcmp(rest + 1, name) == 0) {
      return true;
    }
  }
  return false;
}

Line line_of_address(const Calls *calls) {
  int32_t depth = 0;
  while (depth + 1 < calls->count && is_in_accessor(&calls->lines[depth])) {
    ++depth;
  }
  return calls->lines[depth];
}

void explain_calls(const Calls *calls) {
  for (int32_t i = 0; i < calls->count; ++i) {
    const Line *line = &calls->lines[i];
    explain("    %4s %s:%d, in %s\n", i == 0 ? "at" : "from", line->file, line->number,
            line->function);
  }
}

__attribute__((format(printf, 2, 0), noreturn)) static void
stop_here(Status status, const char *format, va_list arguments) {
  char message[1024];
  vsnprintf(message, sizeof message, format, arguments);
  complain("%s", message);
  const Calls calls = present_calls(false);
  explain_calls(&calls);
  leave_kernel();
  exit((int)status);
}

void host_fault(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  count_failure();
  stop_here(STATUS_FAILED, format, arguments);
}

void give_up(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  gave_up = true;
  stop_here(STATUS_BAD_INPUT, format, arguments);
}

bool has_given_up(void) {
  return gave_up;
}

static void note_start(void *found, uintptr_t asked, const char *name, uintptr_t start,
                       uintptr_t bytes) {
  (void)asked, (void)name, (void)bytes;
  *(uintptr_t *)found = start;
}

uintptr_t function_at(const void *code) {
  uintptr_t start = 0;
  backtrace_syminfo(debugging_information(), (uintptr_t)code, note_start, on_error, &start);
  return start;
}
