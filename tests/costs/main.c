// The inspector's rules for sectors and wavefronts, against what an H100 counted.
#include "common/inspect/costs.h"
#include "tests/cmocka_suite.h"

#include <stdio.h>
#include <stdlib.h>

enum { PATTERNS = 100 };

static void costs_are_the_gpus(void **state) {
  (void)state;
  FILE *file = fopen("tests/data/h100-requests.txt", "r");
  assert_non_null(file);
  int patterns = 0;
  for (char line[512]; fgets(line, sizeof line, file);) {
    if (line[0] == '#') {
      continue;
    }
    char *next = line;
    const long load_wavefronts = strtol(next, &next, 10);
    const long store_wavefronts = strtol(next, &next, 10);
    const long load_sectors = strtol(next, &next, 10);
    const long store_sectors = strtol(next, &next, 10);
    Request request = {.width = (int32_t)strtol(next, &next, 10)};
    for (int lane = 0; lane < WARP_THREADS; ++lane) {
      const long offset = strtol(next, &next, 10);
      request.lanes |= (uint32_t)(offset >= 0) << lane;
      request.address[lane] = (uintptr_t)offset;
    }
    int32_t wavefront_of_lane[WARP_THREADS];
    assert_int_equal(count_wavefronts(&request, true, wavefront_of_lane).cost, load_wavefronts);
    assert_int_equal(count_wavefronts(&request, false, wavefront_of_lane).cost, store_wavefronts);
    assert_int_equal(count_sectors(&request).cost, load_sectors);
    assert_int_equal(count_sectors(&request).cost, store_sectors);
    ++patterns;
  }
  fclose(file);
  assert_int_equal(patterns, PATTERNS);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(costs_are_the_gpus)};
  return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
