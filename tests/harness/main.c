// The parts of the harness that a command line cannot reach, or cannot pin down.
#include "common/harness/reference.h"
#include "common/harness/timing.h"
#include "common/harness/verify.h"
#include "tests/cmocka_suite.h"

static void the_median_ignores_an_outlier(void **state) {
  (void)state;
  double samples[] = {12, 900, 10, 11, 13};
  const Spread spread = spread_of(samples, 5);
  assert_true(spread.median_us == 12 && spread.min_us == 10 && spread.max_us == 900);
}

static void tops_counts_two_operations_a_product(void **state) {
  (void)state;
  const Spec spec = plain_spec(100000, 50000, 10);
  assert_true(fabs(tops(&spec, 1000) - 100) < 1e-9);
}

static void random_bytes_cover_their_range(void **state) {
  (void)state;
  uint64_t seed = 1;
  Matrix bytes = matrix_random(INT8, 64, 64, &seed);
  bool seen[256] = {false};
  for (size_t i = 0; i < matrix_count(&bytes); ++i) {
    seen[(int)matrix_get(&bytes, i) + 128] = true;
  }
  for (int value = 0; value < 256; ++value) {
    assert_true(seen[value]);
  }
  matrix_free(&bytes);
}

static void freivalds_catches_any_one_wrong_sum(void **state) {
  (void)state;
  Problem problem = {.spec = plain_spec(7, 9, 33)};
  fill_at_random(&problem, 3);
  Matrix sums = reference_result(&problem);
  assert_true(is_product(&problem, &sums));
  uint32_t *sum = sums.data;
  for (size_t i = 0; i < matrix_count(&sums); ++i) {
    sum[i] ^= 1U << i % 32;
    assert_false(is_product(&problem, &sums));
    sum[i] ^= 1U << i % 32;
  }
  matrix_free(&sums);
  problem_free(&problem);
}

static void input_padding_holds_junk(void **state) {
  (void)state;
  Matrix zeros = matrix_new(INT8, 3, 5);
  const int32_t strides[] = {8, 1 << 30};
  for (int i = 0; i < 2; ++i) {
    DeviceMatrix copy = upload(&zeros, strides[i], false);
    int8_t row[8];
    device_copy(row, (const int8_t *)copy.start + strides[i], sizeof row);
    assert_true(row[0] == 0 && row[4] == 0 && row[5] != 0 && row[7] != 0);
    device_matrix_free(&copy);
  }
  matrix_free(&zeros);
}

static bool baseline_passes(ElementType type, double expected_value, double actual_value) {
  Matrix expected = matrix_new(type, 1, 1);
  Matrix actual = matrix_new(type, 1, 1);
  matrix_set(&expected, 0, expected_value);
  matrix_set(&actual, 0, actual_value);
  Operands operands = {.gemm = {.ldc = 1}};
  set_output(&operands, &actual);
  const bool close = output_is_close(&operands, &expected);
  operands_free(&operands);
  matrix_free(&expected);
  matrix_free(&actual);
  return close;
}

static void the_baseline_may_differ_only_by_a_rounding(void **state) {
  (void)state;
  assert_true(baseline_passes(INT32, 1000000, 1000000));
  assert_false(baseline_passes(INT32, 1000000, 1000001));
  assert_true(baseline_passes(INT8, 5, 6));
  assert_false(baseline_passes(INT8, 5, 7));
  assert_true(baseline_passes(FLOAT32, 1000, 1000.001));
  assert_false(baseline_passes(FLOAT32, 1000, 1000.1));
  assert_false(baseline_passes(FLOAT32, 1000, (double)NAN));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_median_ignores_an_outlier),
      cmocka_unit_test(tops_counts_two_operations_a_product),
      cmocka_unit_test(random_bytes_cover_their_range),
      cmocka_unit_test(freivalds_catches_any_one_wrong_sum),
      cmocka_unit_test(input_padding_holds_junk),
      cmocka_unit_test(the_baseline_may_differ_only_by_a_rounding),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
