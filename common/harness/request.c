#include "common/harness/request.h"

#include "common/harness/csv.h"
#include "common/harness/inspector.h"
#include "common/harness/npy.h"
#include "common/status.h"

#include <string.h>
#include <sys/stat.h>

// One of M, N and K, and who set it.
typedef struct {
  char name;
  int32_t *size;
  const char *option, *path;
} Dimension;

static void agree(Dimension *dimension, int32_t size, const char *option, const char *path) {
  if (*dimension->size == UNSET) {
    *dimension->size = size;
    dimension->option = option;
    dimension->path = path;
  } else if (*dimension->size != size) {
    fail(STATUS_BAD_INPUT,
         "%s %s has %c = %d; expected %d, from %s %s. A is (M, K), B is (K, N) and C is (M, N).",
         option, path, dimension->name, size, *dimension->size, dimension->option, dimension->path);
  }
}

// A vector has no `rows`.
static Matrix read_file(const char *option, const char *path, ElementType type, Dimension *rows,
                        Dimension *cols) {
  if (!path) {
    return (Matrix){0};
  }
  const Matrix matrix = npy_read(option, path, type, rows ? 2 : 1);
  if (rows) {
    agree(rows, matrix.rows, option, path);
  }
  agree(cols, matrix.cols, option, path);
  return matrix;
}

// A NaN in D never passes, so one that would get there is refused at the door.
static void require_finite(const Matrix *matrix, const char *option, const char *path) {
  for (size_t i = 0; is_float(matrix->type) && i < matrix_count(matrix); ++i) {
    if (!isfinite(matrix_get(matrix, i))) {
      fail(STATUS_BAD_INPUT, "%s %s: element %zu is %g; expected finite numbers", option, path, i,
           matrix_get(matrix, i));
    }
  }
}

Problem read_request(const Options *options) {
  Problem problem = {.spec = options->spec};
  Dimension m = {'M', &problem.spec.m, "--m", "or --size"};
  Dimension n = {'N', &problem.spec.n, "--n", "or --size"};
  Dimension k = {'K', &problem.spec.k, "--k", "or --size"};
  const ElementType type = element_type_of_input(problem.spec.form.type);
  problem.a = read_file("--a", options->a, problem.spec.form.a_unsigned ? UINT8 : type, &m, &k);
  problem.a.type = type; // the form says how its bytes are read
  problem.b = read_file("--b", options->b, type, &k, &n);
  problem.c = read_file("--c", options->c, element_type_of(problem.spec.out_type), &m, &n);
  problem.row_scale = read_file("--row-scale", options->row_scale, FLOAT32, NULL, &m);
  problem.col_scale = read_file("--col-scale", options->col_scale, FLOAT32, NULL, &n);
  problem.bias = read_file("--bias", options->bias, FLOAT32, NULL, &n);

  require_finite(&problem.a, "--a", options->a);
  require_finite(&problem.b, "--b", options->b);
  if (problem.b.data) {
    matrix_transpose(&problem.b);
  }
  if (problem.spec.beta != 0) {
    require_finite(&problem.c, "--c", options->c);
  }
  require_finite(&problem.row_scale, "--row-scale", options->row_scale);
  require_finite(&problem.col_scale, "--col-scale", options->col_scale);
  require_finite(&problem.bias, "--bias", options->bias);
  return problem;
}

static void require_leading(const char *option, int32_t leading, char name, int32_t width,
                            int32_t alignment) {
  if (leading < width) {
    fail(STATUS_BAD_INPUT, "%s %d is less than %c = %d", option, leading, name, width);
  }
  if (leading % alignment != 0) {
    fail(STATUS_BAD_INPUT,
         "%s %d: this kernel loads %d bytes at a time, so it needs a multiple of %d. "
         "Leave %s out, and the rows are padded to one.",
         option, leading, alignment, alignment, option);
  }
}

// The kernels count these in bytes.
static void require_bytes(const char *option, int32_t elements, InType type, int32_t most_bytes) {
  if (elements > most_bytes / in_bytes(type)) {
    fail(STATUS_BAD_INPUT, "%s %d: with elements of %d bytes, it may be at most %d", option,
         elements, in_bytes(type), most_bytes / in_bytes(type));
  }
}

void settle_shape(Spec *spec, const Spec *defaults, const Kernel *kernel) {
  spec->m = spec->m == UNSET ? defaults->m : spec->m;
  spec->n = spec->n == UNSET ? defaults->n : spec->n;
  spec->k = spec->k == UNSET ? defaults->k : spec->k;
  choose_leading_dimensions(spec, kernel);
  require_leading("--lda", spec->lda, spec->form.a_column_major ? 'M' : 'K', extent_of_a(spec).cols,
                  kernel->row_alignment);
  require_leading("--ldb", spec->ldb, spec->form.b_row_major ? 'N' : 'K', extent_of_b(spec).cols,
                  kernel->row_alignment);
  require_leading("--ldc", spec->ldc, 'N', spec->n, 1);
  require_bytes("--k", spec->k, spec->form.type, MAX_DIMENSION);
  require_bytes("--lda", spec->lda, spec->form.type, INT32_MAX);
  require_bytes("--ldb", spec->ldb, spec->form.type, INT32_MAX);
  if (entry_count(spec) * fmax(fmax(spec->m, spec->n), spec->k) > MAX_DIMENSION) {
    fail(STATUS_BAD_INPUT, "--batch %d: times each of M, N and K, it may be at most %d",
         entry_count(spec), MAX_DIMENSION);
  }
}

static bool same_file(const char *one, const char *other) {
  struct stat a;
  struct stat b;
  return strcmp(one, other) == 0 || (stat(one, &a) == 0 && stat(other, &b) == 0 &&
                                     a.st_dev == b.st_dev && a.st_ino == b.st_ino);
}

void check_outputs(const Options *options) {
  // Not C: as in BLAS, D may replace it.
  const char *const names[] = {"--out", "--csv", "--counts", "--trace", "--html"};
  const char *const files[] = {
      options->out, options->csv, options->counts,    options->trace,     options->html,
      options->a,   options->b,   options->row_scale, options->col_scale, options->bias};
  for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
    for (size_t other = i + 1; files[i] && other < sizeof files / sizeof *files; ++other) {
      if (files[other] && same_file(files[i], files[other])) {
        fail(STATUS_BAD_INPUT, "%s %s would replace a file that this run uses", names[i], files[i]);
      }
    }
  }
  if (device_inspector()) {
    device_inspector()->check_outputs(options);
  }
  if (options->out) {
    npy_check_writable("--out", options->out);
  }
  if (options->csv) {
    csv_check_appendable(options->csv);
  }
}
