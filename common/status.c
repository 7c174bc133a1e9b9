#include "common/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { QUIET_SECONDS = 3 };

__attribute__((format(printf, 1, 0))) static void print_error(const char *format,
                                                              va_list arguments) {
  fflush(stdout);
  fputs("error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
}

void complain(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_error(format, arguments);
  va_end(arguments);
}

void fail(Status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_error(format, arguments);
  va_end(arguments);
  exit((int)status);
}

void *allocate(size_t bytes) {
  void *memory = calloc(bytes > 0 ? bytes : 1, 1);
  if (!memory) {
    fail(STATUS_FAILED, "the host has no room for another %zu bytes", bytes);
  }
  return memory;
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
