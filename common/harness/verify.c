#include "common/harness/verify.h"

#include "common/harness/causes.h"
#include "common/harness/inspector.h"
#include "common/status.h"

#include <string.h>

enum { LISTED = 5, MAP_ROWS = 16, MAP_COLS = 64 };

// The poison is the right answer with every bit flipped.
void poison_output(Operands *operands, const Matrix *expected) {
  Matrix poison = matrix_new(expected->type, expected->rows, expected->cols);
  const size_t bytes = matrix_count(expected) * element_bytes(expected->type);
  for (size_t i = 0; i < bytes; ++i) {
    ((uint8_t *)poison.data)[i] = (uint8_t) ~((const uint8_t *)expected->data)[i];
  }
  set_output(operands, &poison);
  matrix_free(&poison);
}

// Values are compared, not bits: so NaN never passes, and −0 equals 0.
static bool is_wrong(const Matrix *actual, const Matrix *expected, size_t index) {
  return matrix_get(actual, index) != matrix_get(expected, index);
}

// A quick way to the usual verdict. It cannot serve floats, of which equal bits may be NaN.
static bool same_integers(const Matrix *actual, const Matrix *expected) {
  const size_t bytes = matrix_count(expected) * element_bytes(expected->type);
  return expected->type != FLOAT32 && memcmp(actual->data, expected->data, bytes) == 0;
}

static void draw_map(const Matrix *actual, const Matrix *expected) {
  const int32_t cell_rows = (actual->rows + MAP_ROWS - 1) / MAP_ROWS;
  const int32_t cell_cols = (actual->cols + MAP_COLS - 1) / MAP_COLS;
  char map[MAP_ROWS][MAP_COLS + 1] = {{0}};
  size_t index = 0;
  for (int32_t row = 0; row < actual->rows; ++row) {
    for (int32_t col = 0; col < actual->cols; ++col, ++index) {
      char *cell = &map[row / cell_rows][col / cell_cols];
      *cell = *cell == 'X' || is_wrong(actual, expected, index) ? 'X' : '.';
    }
  }
  explain("D, with an X for each %d x %d patch that holds a wrong element:\n", cell_rows,
          cell_cols);
  for (int32_t line = 0; line < MAP_ROWS && map[line][0]; ++line) {
    explain("  row %-6d %s\n", line * cell_rows, map[line]);
  }
}

void show_differences(const Matrix *actual, const Matrix *expected, size_t wrong) {
  complain("wrong result: %zu of the %d x %d elements of D differ from the reference", wrong,
           actual->rows, actual->cols);
  size_t listed = 0;
  for (size_t i = 0; listed < wrong && listed < LISTED; ++i) {
    if (is_wrong(actual, expected, i)) {
      ++listed;
      explain("  D[%zu][%zu] ", i / (size_t)actual->cols, i % (size_t)actual->cols);
      if (is_poison(actual, expected, i)) {
        explain("was never written");
      } else {
        explain("is %.10g", matrix_get(actual, i));
      }
      explain("; expected %.10g\n", matrix_get(expected, i));
    }
  }
  draw_map(actual, expected);
}

size_t count_wrong(const Matrix *actual, const Matrix *expected) {
  const size_t count = same_integers(actual, expected) ? 0 : matrix_count(expected);
  size_t wrong = 0;
  for (size_t i = 0; i < count; ++i) {
    wrong += is_wrong(actual, expected, i);
  }
  return wrong;
}

bool output_is_close(const Operands *operands, const Matrix *expected) {
  const size_t count = matrix_count(expected);
  double tolerance = expected->type == INT8 ? 1 : 0;
  for (size_t i = 0; expected->type == FLOAT32 && i < count; ++i) {
    tolerance = fmax(tolerance, 1e-5 * fabs(matrix_get(expected, i)));
  }
  Matrix actual = matrix_new(expected->type, expected->rows, expected->cols);
  bool close = download(&operands->d, &actual);
  const bool same = same_integers(&actual, expected);
  for (size_t i = 0; close && !same && i < count; ++i) {
    close = fabs(matrix_get(&actual, i) - matrix_get(expected, i)) <= tolerance;
  }
  matrix_free(&actual);
  return close;
}

Verdict verify(const Kernel *kernel, const Problem *problem, Operands *operands,
               const Matrix *expected) {
  poison_output(operands, expected);
  if (device_inspector()) {
    device_inspector()->begin(operands);
  }
  const Stack stack = stack_of_operands(operands);
  if (!launch_on(kernel, &stack) || !device_finish()) {
    return BROKE;
  }
  Matrix actual = matrix_new(expected->type, expected->rows, expected->cols);
  const bool intact = download(&operands->d, &actual);
  const size_t wrong = count_wrong(&actual, expected);
  if (wrong > 0 && problem) {
    show_differences(&actual, expected, wrong);
  }
  if (wrong > 0 && problem && problem->spec.others == 0 && !problem->spec.form.a_unsigned) {
    name_causes(&(WrongResult){problem, &actual, expected, wrong, kernel->tile_k});
  }
  matrix_free(&actual);
  return intact && wrong == 0 ? RIGHT : WRONG;
}

Verdict verify_quietly(const Kernel *kernel, Operands *operands, const Matrix *expected) {
  set_quiet(true);
  const Verdict verdict = verify(kernel, NULL, operands, expected);
  set_quiet(false);
  return verdict;
}
