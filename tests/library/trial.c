#include "tests/library/trial.h"

#include "common/cuda_c.h"
#include "common/harness/reference.h"
#include "common/status.h"
#include "tests/library/neighbours.h"

#include <stdlib.h>
#include <string.h>

enum { JUNK = 0x5B, BAND = 64 /* bytes after D, and after the workspace */ };

typedef struct {
  uint8_t *host, *device;
  size_t bytes;
} Buffer;

static Buffer junk_buffer(size_t bytes, int junk) {
  return (Buffer){memset(allocate(bytes), junk, bytes), NULL, bytes};
}

static void *send(Buffer *buffer, size_t first_byte) {
  buffer->device = device_alloc(buffer->bytes);
  device_copy(buffer->device, buffer->host, buffer->bytes);
  return buffer->device + first_byte;
}

static Buffer laid_out(const Matrix *all, const Placement *place, int32_t entries, size_t band) {
  const size_t size = element_bytes(all->type);
  const int64_t last_row = place->extent.rows > 0 ? place->extent.rows - 1 : 0;
  const int64_t end =
      place->first + (entries - 1) * place->stride + last_row * place->leading + place->extent.cols;
  const int junk = is_float(all->type) && band == 0 ? 0xFF : JUNK; // around an input, NaN
  const Buffer buffer = junk_buffer((size_t)end * size + band, junk);
  const uint8_t *from = all->data;
  const int64_t down = place->transposed ? 1 : place->leading;
  const int64_t along = place->transposed ? place->leading : 1;
  for (int64_t entry = 0; entry < entries; ++entry) {
    for (int64_t row = 0; row < all->rows / entries; ++row) {
      for (int64_t col = 0; col < all->cols; ++col, from += size) {
        const int64_t at = place->first + entry * place->stride + row * down + col * along;
        memcpy(buffer.host + (size_t)at * size, from, size);
      }
    }
  }
  return buffer;
}

static Buffer operand(const Matrix *bytes, InType type, const Placement *place, int32_t entries) {
  Matrix typed = matrix_converted(bytes, element_type_of_input(type));
  const Buffer buffer = laid_out(&typed, place, entries, 0);
  matrix_free(&typed);
  return buffer;
}

// Bit for bit, except that a float −0 equals 0.
static bool holds(const Buffer *buffer, void *expected, size_t from, ElementType type) {
  device_copy(buffer->host, buffer->device, buffer->bytes);
  if (!is_float(type)) {
    return memcmp(buffer->host + from, expected, buffer->bytes - from) == 0;
  }
  bool same = true;
  for (size_t i = 0; i < buffer->bytes / element_bytes(type); ++i) {
    same &= matrix_get(&(Matrix){type, .data = buffer->host}, i) ==
            matrix_get(&(Matrix){type, .data = expected}, i);
  }
  return same;
}

static LayergemmProblem describe(const Drawn *drawn) {
  const Spec *spec = &drawn->problem.spec;
  const LayergemmLayout layout = spec->form.a_column_major
                                     ? (spec->form.b_row_major ? LAYERGEMM_CR : LAYERGEMM_CC)
                                     : (spec->form.b_row_major ? LAYERGEMM_RR : LAYERGEMM_RC);
  LayergemmProblem p = layergemm_problem(layout, spec->m, spec->n, spec->k);
  p.batch = max(entry_count(spec), drawn->groups);
  p.lda = drawn->a.leading, p.ldb = drawn->b.leading, p.ldc = drawn->d.leading;
  p.stride_a = drawn->a.stride, p.stride_b = drawn->b.stride, p.stride_c = drawn->d.stride;
  const int32_t types[] = {LAYERGEMM_S32, LAYERGEMM_F32, LAYERGEMM_S8, LAYERGEMM_F16,
                           LAYERGEMM_BF16};
  p.a_type = spec->form.type != IN_S8 ? types[own_out_type(spec->form.type)]
             : spec->form.a_unsigned  ? LAYERGEMM_U8
                                      : LAYERGEMM_S8;
  p.out_type = types[spec->out_type];
  p.alpha = spec->alpha, p.beta = spec->beta, p.relu = spec->relu;
  return p;
}

// Rows `first` up to `end` of a matrix. It shares the data.
static Matrix rows_of(const Matrix *all, int32_t first, int32_t end) {
  const size_t skipped = (size_t)first * (size_t)all->cols * element_bytes(all->type);
  return (Matrix){all->type, end - first, all->cols,
                  all->data ? (char *)all->data + skipped : NULL};
}

static Matrix part_of_vector(const Matrix *all, int64_t first, int32_t count) {
  return (Matrix){FLOAT32, 1, count, all->data ? (float *)all->data + first : NULL};
}

// Works out each entry or group as a problem of its own. Gives how many rows of D they cover.
static int32_t find_expected(const Drawn *drawn, Matrix *expected) {
  const Problem *whole = &drawn->problem;
  const int32_t n = whole->spec.n;
  int32_t end = 0;
  for (int32_t i = 0; i < max(entry_count(&whole->spec), drawn->groups); ++i) {
    const int32_t first = end;
    end += drawn->groups ? min(max(drawn->group_rows[i], 0), whole->spec.m - first) : whole->spec.m;
    Problem part = {whole->spec,
                    rows_of(&whole->a, first, end),
                    rows_of(&whole->b, i * n, (i + 1) * n),
                    rows_of(&whole->c, first, end),
                    part_of_vector(&whole->row_scale, drawn->groups ? first : 0, end - first),
                    part_of_vector(&whole->col_scale, i * drawn->stride_columns, n),
                    part_of_vector(&whole->bias, i * drawn->stride_columns, n)};
    part.spec.m = end - first;
    part.spec.others = 0;
    Matrix result = reference_result(&part);
    const size_t row_bytes = (size_t)n * element_bytes(result.type);
    memcpy((char *)expected->data + (size_t)first * row_bytes, result.data,
           (size_t)part.spec.m * row_bytes);
    matrix_free(&result);
  }
  return end;
}

// Makes every byte of the first rows wrong.
static void poison(Matrix *matrix, int32_t rows) {
  const size_t bytes = (size_t)rows * (size_t)matrix->cols * element_bytes(matrix->type);
  for (size_t i = 0; i < bytes; ++i) {
    ((uint8_t *)matrix->data)[i] ^= 0xFF;
  }
}

enum { A, B, C, D, RIGHT_D, GROUP_ROWS, WORKSPACE, BUFFERS };

static Spans spans_to_write_late(const Buffer buffers[BUFFERS], const DeviceMatrix vectors[3]) {
  Spans spans = {.count = 0};
  for (int i = 0; i < BUFFERS; ++i) {
    add_span(&spans, buffers[i].device, buffers[i].bytes);
  }
  for (int i = 0; i < 3; ++i) {
    add_span(&spans, vectors[i].start, span_bytes(&vectors[i]));
  }
  return spans;
}

// What the next kernel may overwrite: all but D and the workspace's guard bands.
static Spans spans_to_spoil(const Buffer buffers[BUFFERS], void *workspace, size_t bytes) {
  Spans spans = {.count = 0};
  for (int i = 0; i < BUFFERS; ++i) {
    if (i != D && i != WORKSPACE) {
      add_span(&spans, buffers[i].device, buffers[i].bytes);
    }
  }
  add_span(&spans, workspace, bytes);
  return spans;
}

const char *flaw_of(const Drawn *drawn, const EntryPoints *library) {
  const Problem *problem = &drawn->problem;
  const int32_t entries = entry_count(&problem->spec);
  const InType type = problem->spec.form.type;
  const bool reads_c = problem->spec.beta != 0;
  // Rows that no group has must stay as they were.
  Matrix expected = reads_c ? matrix_converted(&problem->c, problem->c.type)
                            : matrix_new(element_type_of(problem->spec.out_type),
                                         entries * problem->spec.m, problem->spec.n);
  const int32_t written_rows = find_expected(drawn, &expected);
  const size_t d_first = (size_t)drawn->d.first * element_bytes(expected.type);
  Buffer buffers[BUFFERS] = {
      [A] = operand(&problem->a, type, &drawn->a, entries),
      [B] = operand(&problem->b, type, &drawn->b, max(entries, drawn->groups)),
      [RIGHT_D] = laid_out(&expected, &drawn->d, entries, BAND),
  };
  poison(&expected, written_rows);
  buffers[D] =
      laid_out(reads_c && drawn->in_place ? &problem->c : &expected, &drawn->d, entries, BAND);

  LayergemmProblem p = describe(drawn);
  p.a = send(&buffers[A], (size_t)(drawn->a.first * in_bytes(type)));
  p.b = send(&buffers[B], (size_t)(drawn->b.first * in_bytes(type)));
  p.c = p.d = send(&buffers[D], d_first);
  if (reads_c && !drawn->in_place) {
    buffers[C] = laid_out(&problem->c, &drawn->d, entries, 0);
    p.c = send(&buffers[C], d_first);
  }
  DeviceMatrix vectors[] = {upload(&problem->row_scale, 0, false),
                            upload(&problem->col_scale, 0, false),
                            upload(&problem->bias, 0, false)};
  p.row_scale = vectors[0].start, p.col_scale = vectors[1].start, p.bias = vectors[2].start;

  buffers[GROUP_ROWS] = junk_buffer((size_t)drawn->groups * sizeof(int32_t), 0);
  memcpy(buffers[GROUP_ROWS].host, drawn->group_rows, buffers[GROUP_ROWS].bytes);
  const LayergemmOptions options = {
      sizeof options, drawn->groups ? send(&buffers[GROUP_ROWS], 0) : NULL, drawn->stride_columns};

  size_t bytes = 0;
  LayergemmStatus status = library->workspace_bytes(&p, &options, &bytes);
  const size_t skew = (size_t)drawn->workspace_skew;
  buffers[WORKSPACE] = junk_buffer(skew + bytes + BAND, JUNK);
  void *workspace = send(&buffers[WORKSPACE], skew);

  // On a GPU, the kernel before writes every input late, and the one after spoils all that it may.
  const bool on_gpu = !device_is_simulated();
  Spans late = spans_to_write_late(buffers, vectors);
  const Spans spoiled = spans_to_spoil(buffers, workspace, bytes);
  bool launched = !on_gpu || write_spans_late(&late);
  status = status ? status : library->multiply(&p, &options, workspace, bytes, NULL);
  launched &= !on_gpu || spoil_spans(&spoiled);

  uint8_t band[BAND];
  memset(band, JUNK, BAND);
  const char *flaw = status != LAYERGEMM_OK          ? layergemm_message(status)
                     : !launched || !device_finish() ? "a kernel failed"
                     : !holds(&buffers[D], buffers[RIGHT_D].host, 0, expected.type)
                         ? "D, or what lies around it, is wrong"
                     : !holds(&buffers[WORKSPACE], band, skew + bytes, INT8)
                         ? "it wrote past the workspace"
                         : NULL;
  for (int i = 0; i < BUFFERS; ++i) {
    free(buffers[i].host);
    device_free(buffers[i].device);
  }
  for (int i = 0; i < 3; ++i) {
    device_matrix_free(&vectors[i]);
  }
  free_spans(&late);
  matrix_free(&expected);
  return flaw;
}
