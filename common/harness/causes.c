#include "common/harness/causes.h"

#include "common/status.h"

#include <stdio.h>

// Coincidences are likely when only a few bytes are wrong.
enum { ENOUGH_BYTES = 16 };

bool is_poison(const Matrix *actual, const Matrix *expected, size_t index) {
  const size_t size = element_bytes(actual->type);
  bool flipped = true;
  for (size_t i = index * size; i < (index + 1) * size; ++i) {
    flipped &= (((const uint8_t *)actual->data)[i] ^ ((const uint8_t *)expected->data)[i]) == 0xFF;
  }
  return flipped;
}

static bool holds(const WrongResult *result, size_t index, size_t expected_index) {
  return matrix_get(result->actual, index) == matrix_get(result->expected, expected_index);
}

void name_cause(const char *cause, const char *advice) {
  explain("cause: %s. %s\n", cause, advice);
}

// Whether all is right above row `rows` and left of column `cols`, and nothing else was written.
static bool only_corner_written(const WrongResult *result, int32_t *rows, int32_t *cols) {
  const size_t width = (size_t)result->actual->cols;
  const size_t count = matrix_count(result->actual);
  *rows = *cols = 0;
  while (*rows < result->actual->rows &&
         holds(result, (size_t)*rows * width, (size_t)*rows * width)) {
    ++*rows;
  }
  while ((size_t)*cols < width && holds(result, (size_t)*cols, (size_t)*cols)) {
    ++*cols;
  }
  bool fits = true;
  for (size_t i = 0; fits && i < count; ++i) {
    const bool inside = i / width < (size_t)*rows && i % width < (size_t)*cols;
    fits = inside ? holds(result, i, i) : is_poison(result->actual, result->expected, i);
  }
  return fits;
}

static bool all_wrong_are_poison(const WrongResult *result) {
  size_t unwritten = 0;
  for (size_t i = 0; i < matrix_count(result->actual); ++i) {
    unwritten += is_poison(result->actual, result->expected, i);
  }
  return unwritten == result->wrong;
}

static void name_unwritten(const WrongResult *result) {
  int32_t rows = 0;
  int32_t cols = 0;
  char cause[128];
  const bool is_corner = only_corner_written(result, &rows, &cols);
  const bool is_line = is_corner && ((rows == 1 && result->actual->rows > 2 && cols > 1) ||
                                     (cols == 1 && result->actual->cols > 2 && rows > 1));
  if (result->used_flat_y) {
    name_cause("the kernel uses threadIdx.y or blockIdx.y, but its launch has one dimension",
               "So they are always 0. launch_kernel_3d() takes a dim3 for each size.");
    return;
  }
  if (is_line) {
    name_cause(rows == 1 ? "only row 0 of D was written" : "only column 0 of D was written",
               "If the kernel uses threadIdx.y or blockIdx.y, they are 0 in a launch of one "
               "dimension. launch_kernel_3d() takes a dim3 for each size.");
    return;
  }
  if (!is_corner) {
    snprintf(cause, sizeof cause, "every wrong element was never written");
  } else if (rows == 0) {
    snprintf(cause, sizeof cause, "nothing was written to D");
  } else if (cols == result->actual->cols) {
    snprintf(cause, sizeof cause, "the edge rows from %d on were never written", rows);
  } else if (rows == result->actual->rows) {
    snprintf(cause, sizeof cause, "the edge columns from %d on were never written", cols);
  } else {
    snprintf(cause, sizeof cause,
             "the edge rows from %d on, and the edge columns from %d on, were never written", rows,
             cols);
  }
  name_cause(cause, rows == 0
                        ? "Is the kernel still empty? If not, round the count of blocks up, "
                          "and look at the guard of the store."
                        : "Round the count of blocks up, and look at the guard of the store.");
}

// Whether element (row, col) went to offset col·stride + row. Where several did, any may have won;
// and past the square that fits either way round, a guard may have dropped it.
static bool is_transposed(const WrongResult *result, size_t stride) {
  const size_t m = (size_t)result->actual->rows;
  const size_t n = (size_t)result->actual->cols;
  bool fits = true;
  for (size_t i = 0; fits && i < m * n; ++i) {
    const size_t offset = i / n * (size_t)result->problem->spec.ldc + i % n;
    fits = (i / n >= n || i % n >= m) && is_poison(result->actual, result->expected, i);
    for (size_t row = offset % stride; !fits && row < m && row <= offset; row += stride) {
      const size_t col = (offset - row) / stride;
      fits = col < n && holds(result, i, row * n + col);
    }
  }
  return fits;
}

// Adding the answer to its poison gives −1.
static bool was_added_to(const WrongResult *result) {
  bool fits = result->actual->type == INT32;
  for (size_t i = 0; fits && i < matrix_count(result->actual); ++i) {
    fits = matrix_get(result->actual, i) == -1;
  }
  return fits;
}

bool name_misplacement(const WrongResult *result) {
  const Spec *spec = &result->problem->spec;
  if (all_wrong_are_poison(result)) {
    name_unwritten(result);
    return true;
  }
  if (spec->out_type == OUT_S8 && result->wrong < ENOUGH_BYTES) {
    return true;
  }
  if (is_transposed(result, (size_t)spec->ldc) || is_transposed(result, (size_t)spec->m)) {
    name_cause("D is transposed",
               "A row and a column are swapped, where the accumulators are stored.");
    return true;
  }
  if (was_added_to(result)) {
    name_cause("the sums were added to what D held", "D begins full of junk: assign to it.");
    return true;
  }
  return false;
}

void name_causes(const WrongResult *result) {
  if (!name_misplacement(result)) {
    name_mistaken_arithmetic(result);
  }
}
