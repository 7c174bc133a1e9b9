#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for vasprintf()

#include "common/sim/print.h"

#include "common/sim/faults.h"
#include "common/sim/threads.h"
#include "common/sim/translated.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HELD = 4096 };

typedef struct {
  int32_t order;
  char *text;
} Printed;

static Printed held[MAX_HELD];
static size_t held_count;
static int32_t calls_of_lane[WARP_THREADS];
static FILE *redirected;

void redirect_kernel_output(FILE *stream) {
  redirected = stream;
}

static int in_order(const void *left, const void *right) {
  return ((const Printed *)left)->order - ((const Printed *)right)->order;
}

void print_in_lane_order(void) {
  if (held_count == 0) {
    return;
  }
  qsort(held, held_count, sizeof *held, in_order);
  for (size_t i = 0; i < held_count; ++i) {
    fputs(held[i].text, redirected ? redirected : stdout);
    free(held[i].text);
  }
  held_count = 0;
  memset(calls_of_lane, 0, sizeof calls_of_lane);
}

int sim_printf(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = is_in_kernel() ? vasprintf(&held[held_count].text, format, arguments)
                                    : vprintf(format, arguments);
  va_end(arguments);
  if (is_in_kernel() && length >= 0) {
    held[held_count].order = calls_of_lane[running_lane()]++ * WARP_THREADS + running_lane();
    if (++held_count == MAX_HELD) {
      print_in_lane_order();
    }
  }
  return length;
}
