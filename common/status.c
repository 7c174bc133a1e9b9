#include "common/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static bool quiet;
static FILE *redirected, *copy;
static char *kept; // what has gone to the copy

void set_quiet(bool silent) {
  quiet = silent;
}

void redirect_errors(FILE *stream) {
  redirected = stream;
}

void keep_errors(void) {
  static size_t bytes;
  copy = open_memstream(&kept, &bytes);
  if (!copy) {
    fail(STATUS_FAILED, "the host has no room for a copy of the errors");
  }
}

const char *kept_errors(void) {
  fflush(copy);
  return kept;
}

__attribute__((format(printf, 3, 0))) static void tell(FILE *first, bool is_error,
                                                       const char *format, va_list arguments) {
  FILE *const streams[] = {first, copy};
  for (int i = 0; i < 2 && streams[i]; ++i) {
    va_list again;
    va_copy(again, arguments);
    fputs(is_error ? "error: " : "", streams[i]);
    vfprintf(streams[i], format, again);
    fputs(is_error ? "\n" : "", streams[i]);
    va_end(again);
  }
}

void complain(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!quiet) {
    fflush(stdout);
    tell(redirected ? redirected : stderr, true, format, arguments);
  }
  va_end(arguments);
}

void explain(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!quiet) {
    tell(redirected ? redirected : stderr, false, format, arguments);
  }
  va_end(arguments);
}

void fail(Status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fflush(stdout);
  tell(stderr, true, format, arguments);
  va_end(arguments);
  exit((int)status);
}

const char *simulator_command(const char *chapter) {
  extern char *program_invocation_short_name; // libc's
  static char command[256];
  if (strncmp(program_invocation_short_name, "layergemm-", strlen("layergemm-")) == 0) {
    snprintf(command, sizeof command, "layergemm-%s-cpu", chapter);
  } else {
    snprintf(command, sizeof command, "make build/cpu/%s && build/cpu/%s", chapter, chapter);
  }
  return command;
}

void *allocate(size_t bytes) {
  void *memory = calloc(bytes > 0 ? bytes : 1, 1);
  if (!memory) {
    fail(STATUS_FAILED, "the host has no room for another %zu bytes", bytes);
  }
  return memory;
}

void *with_room(void *array, size_t count, size_t *room, size_t element_bytes) {
  if (count == *room) {
    *room = 2 * count + 8;
    array = realloc(array, *room * element_bytes);
  }
  if (!array) {
    fail(STATUS_FAILED, "the host has no room for another %zu bytes", *room * element_bytes);
  }
  return array;
}

size_t host_memory_bytes(void) {
  return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void show_progress(const char *activity, int64_t done, int64_t total) {
  static double quiet_since;
  const double now = seconds_now();
  if (done == 0) {
    quiet_since = now;
  } else if (now - quiet_since >= QUIET_SECONDS) {
    quiet_since = now;
    fflush(stdout);
    fprintf(stderr, "  ... %s, %.0f%%\n", activity, 100.0 * (double)done / (double)total);
  }
}
