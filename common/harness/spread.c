#include "common/harness/spread.h"

#include <stdlib.h>

static int ascending(const void *left, const void *right) {
  const double a = *(const double *)left;
  const double b = *(const double *)right;
  return (a > b) - (a < b);
}

Spread spread_of(double *samples_us, int32_t count) {
  qsort(samples_us, (size_t)count, sizeof *samples_us, ascending);
  return (Spread){samples_us[count / 2], samples_us[0], samples_us[count - 1], count};
}
