// A chapter that goes wrong on request, to show that the harness and the back ends notice.
//
//     MISTAKE=wrong_value build/tests/cpu/faulty --size 20
#include "common/harness/chapter.h"
#include "common/status.h"
#include "tests/faulty/mistakes.h"

#include <stdlib.h>
#include <string.h>

static const char *const names[MISTAKE_COUNT] = {
    [NO_MISTAKE] = "none",
    [WRONG_VALUE] = "wrong_value",
    [NOT_A_NUMBER] = "nan",
    [UNWRITTEN] = "unwritten",
    [WRITE_PAST] = "write_past",
    [WRITE_BEFORE] = "write_before",
    [WRITE_PADDING] = "write_padding",
    [READ_PADDING] = "read_padding",
    [WILD_ADDRESS] = "wild_address",
    [MISALIGNED] = "misaligned",
    [TOO_MUCH_SHARED] = "too_much_shared",
    [TOO_MANY_THREADS] = "too_many_threads",
    [READ_PAST] = "read_past",
    [NO_BARRIER_BEFORE_READ] = "no_barrier_before_read",
    [NO_BARRIER_BEFORE_WRITE] = "no_barrier_before_write",
    [EARLY_RETURN] = "early_return",
    [DEADLOCK] = "deadlock",
    [ENDLESS_LOOP] = "endless_loop",
    [ENDLESS_BARRIERS] = "endless_barriers",
};

static bool launch(const Gemm *problem) {
  const char *name = getenv("MISTAKE");
  for (Mistake mistake = NO_MISTAKE; name && mistake < MISTAKE_COUNT; ++mistake) {
    if (strcmp(name, names[mistake]) == 0) {
      return launch_with_mistake(mistake, problem);
    }
  }
  fail(STATUS_BAD_INPUT, "set MISTAKE to one of the names in %s", __FILE__);
}

static const Kernel kernel = {.launch = launch,
                              .tile_m = 8,
                              .tile_n = 8,
                              .tile_k = 8,
                              .row_alignment = 16,
                              .has_epilogue = true};
static const Chapter chapter = {"faulty", {{"default", &kernel, "goes wrong on request"}}};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
