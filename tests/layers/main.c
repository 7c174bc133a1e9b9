// Runs each layer's probe on the back end that it is linked with.
#include "common/harness/problem.h"
#include "tests/cmocka_suite.h"
#include "tests/layers/probe.h"

extern const Probe coords_probe, fragments_probe, instructions_probe, load_store_probe, tiles_probe,
    scalar_mma_probe, dp4a_mma_probe, epilogue_probe, spread_rows_probe;

static void assert_verdict(Verdict verdict) {
  assert_true(verdict.checks > 0);
  assert_int_equal(verdict.failed_line, 0);
}

static void run_probe(void **state) {
  const Probe *probe = *state;
  uint64_t seed = 7;
  Matrix host[] = {matrix_random(INT8, 1, PROBE_BYTES, &seed),
                   matrix_random(INT8, 1, PROBE_BYTES, &seed), matrix_new(INT8, 1, PROBE_BYTES),
                   matrix_new(INT8, 1, PROBE_BYTES)};
  DeviceMatrix copies[4];
  for (int i = 0; i < 4; ++i) {
    copies[i] = upload(&host[i], PROBE_BYTES, false);
    matrix_free(&host[i]);
  }
  const Gemm problem = {.m = PROBE_M,
                        .n = PROBE_N,
                        .k = PROBE_K,
                        .a = copies[0].start,
                        .b = copies[1].start,
                        .d = copies[2].start,
                        .lda = PROBE_LD,
                        .ldb = PROBE_LD,
                        .ldc = PROBE_LDC,
                        .alpha = 1,
                        .workspace = copies[3].start};
  assert_true(launch_kernel(probe->function, 1, probe->threads, 0, &problem));
  assert_true(device_finish());

  Verdict verdicts[PROBE_MAX_THREADS];
  device_copy(verdicts, problem.workspace, sizeof verdicts);
  for (int i = 0; i < 4; ++i) {
    device_matrix_free(&copies[i]);
  }
  for (int32_t thread = 0; thread < probe->threads; ++thread) {
    assert_verdict(verdicts[thread]);
  }
}

static void coords_on_host(void **state) {
  (void)state;
  Verdict verdict = {0};
  probe_coords_on_host(&verdict);
  assert_verdict(verdict);
}

#define PROBE_TEST(probe)                                                                          \
  { #probe, run_probe, NULL, NULL, (void *)&(probe) }

int main(void) {
  device_open(0, "01_coords");
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(coords_on_host), PROBE_TEST(coords_probe),     PROBE_TEST(fragments_probe),
      PROBE_TEST(instructions_probe),   PROBE_TEST(load_store_probe), PROBE_TEST(tiles_probe),
      PROBE_TEST(scalar_mma_probe),     PROBE_TEST(dp4a_mma_probe),   PROBE_TEST(epilogue_probe),
      PROBE_TEST(spread_rows_probe),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
