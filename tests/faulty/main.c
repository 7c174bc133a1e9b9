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
    [TRANSPOSED] = "transposed",
    [COLUMN_MAJOR] = "column_major",
    [EDGE_ROWS] = "edge_rows",
    [EDGE_COLS] = "edge_cols",
    [EDGES] = "edges",
    [K_TAIL] = "k_tail",
    [K_TAIL_AND_ONE_WRONG] = "k_tail_and_one_wrong",
    [LAST_TILE] = "last_tile",
    [UNSIGNED] = "unsigned",
    [UNSIGNED_A] = "unsigned_a",
    [BETA_IGNORED] = "beta_ignored",
    [BETA_ADDED] = "beta_added",
    [BETA_SQUARED] = "beta_squared",
    [ADDED_TO_D] = "added_to_d",
    [TWO_ROUNDINGS] = "two_roundings",
};

static bool launch(const Gemm *problem) {
  const char *name = getenv("MISTAKE");
  for (Mistake mistake = NO_MISTAKE; name && mistake < MISTAKE_COUNT; ++mistake) {
    if (strcmp(name, names[mistake]) == 0) {
      Gemm marked = *problem;
      marked.workspace = (void *)(uintptr_t)mistake; // NOLINT(performance-no-int-to-ptr)
      return (mistake >= TRANSPOSED ? launch_arithmetic : launch_with_mistake)(&marked);
    }
  }
  fail(STATUS_BAD_INPUT, "set MISTAKE to one of the names in %s", __FILE__);
}

static const Kernel kernel = {.launch = launch,
                              .tile_m = FAULTY_TILE,
                              .tile_n = FAULTY_TILE,
                              .tile_k = FAULTY_TILE,
                              .row_alignment = 16,
                              .has_epilogue = true};
static const Chapter chapter = {"faulty", {{"default", &kernel, "goes wrong on request"}}};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
