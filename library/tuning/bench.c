#include "library/tuning/bench.h"

#include "common/harness/matrix.h"
#include "common/random.h"
#include "common/status.h"
#include "library/kernels/entries.h"

#include <stdlib.h>

enum { PERIOD = 4000037 /* a prime count of elements, after which the pool repeats */ };
enum { SAMPLES = 64, MOST_GROUPS = 4096, VECTOR_LENGTH = 1 << 20, SET_ALIGNMENT = 1024 };
static const size_t pool_bytes = (size_t)2 << 30; // and as many for D, for C, and for the workspace

static int8_t *pool, *d, *c, *workspace;
static Matrix period, vector; // on the host
static float *device_vector;
static int32_t group_rows[MOST_GROUPS], *device_group_rows;

// Repeats the first bytes until there are `all`.
static void fill_by_doubling(int8_t *memory, const void *first, size_t bytes, size_t all) {
  device_copy(memory, first, bytes);
  for (; bytes < all; bytes *= 2) {
    device_copy(memory + bytes, memory, bytes < all - bytes ? bytes : all - bytes);
  }
}

static void fill_pool(ElementType type) {
  uint64_t seed = 1;
  if (!pool) {
    pool = device_alloc(pool_bytes), d = device_alloc(pool_bytes), c = device_alloc(pool_bytes);
    workspace = device_alloc(pool_bytes);
    fill_by_doubling(c, &(uint64_t){0}, sizeof(uint64_t), pool_bytes);
    vector = matrix_random(FLOAT32, 1, VECTOR_LENGTH, &seed);
    device_vector = device_alloc(VECTOR_LENGTH * sizeof(float));
    device_copy(device_vector, vector.data, VECTOR_LENGTH * sizeof(float));
    device_group_rows = device_alloc(sizeof group_rows);
  }
  if (!period.data || period.type != type) {
    matrix_free(&period);
    period = matrix_random(type, 1, PERIOD, &seed);
    fill_by_doubling(pool, period.data, PERIOD * element_bytes(type), pool_bytes);
  }
}

// Each row goes to group i with a chance in proportion to (i + 1)^−0.7: some experts are popular.
static void draw_groups(int32_t groups, int32_t rows) {
  static double below[MOST_GROUPS + 1];
  uint64_t seed = 1;
  for (int32_t i = 0; i < groups; ++i) {
    below[i + 1] = below[i] + pow(i + 1, -0.7);
    group_rows[i] = 0;
  }
  for (int32_t row = 0; row < rows; ++row) {
    const double drawn = (double)(random_next(&seed) >> 11) * 0x1p-53 * below[groups];
    int32_t group = 0;
    while (group + 1 < groups && drawn >= below[group + 1]) {
      ++group;
    }
    ++group_rows[group];
  }
  device_copy(device_group_rows, group_rows, sizeof group_rows);
}

static size_t aligned(double bytes) {
  return (size_t)fmin(ceil(bytes / SET_ALIGNMENT), 0x1p40) * SET_ALIGNMENT;
}

Bench make_bench(const Workload *workload, const Device *device) {
  Bench bench = {.batch = batch_of_workload(workload)};
  Gemm *problem = &bench.batch.problem;
  const bool grouped = bench.batch.spacing.group_rows;
  const double rows = (double)problem->m * (grouped ? 1 : workload->entries);
  const double row_bytes = (double)problem->k * in_bytes(bench.batch.form.type);
  bench.a_bytes = aligned(rows * row_bytes);
  bench.set_bytes = bench.a_bytes + aligned((double)workload->entries * problem->n * row_bytes);
  bench.sets = 2 * device->cache_bytes / bench.set_bytes + 1;
  if (bench.sets * bench.set_bytes > pool_bytes || aligned(rows * problem->n * 4) > pool_bytes ||
      (grouped && workload->entries > MOST_GROUPS)) {
    fail(STATUS_BAD_INPUT, "A and B, or D, take more than 2 GiB; or there are over %d groups",
         MOST_GROUPS);
  }
  fill_pool(element_type_of_input(bench.batch.form.type));
  problem->a = pool, problem->b = pool + bench.a_bytes;
  problem->d = d, problem->c = problem->c ? c : NULL, problem->workspace = workspace;
  problem->row_scale = problem->col_scale = problem->bias = problem->bias ? device_vector : NULL;
  if (grouped) {
    draw_groups(workload->entries, problem->m);
    bench.batch.spacing.group_rows = device_group_rows;
  }
  return bench;
}

static bool launch_on_set(const Contender *contender, size_t set) {
  Batch batch = contender->bench->batch;
  const Dispatch dispatch = contender->dispatch;
  batch.problem.a += set * contender->bench->set_bytes;
  batch.problem.b += set * contender->bench->set_bytes;
  if (dispatch.workspace_bytes > pool_bytes) {
    fail(STATUS_BAD_INPUT, "the workspace would take more than 2 GiB");
  }
  return contender->baseline
             ? pack_batch(&dispatch.packing, &batch) &&
                   baseline_launch(contender->baseline, contender->candidate, &batch.problem)
             : carry_out(&dispatch, &batch);
}

// One element of D, and how to find its operands in set 0.
typedef struct {
  int32_t entry, row, col;
  int8_t *address;
} Sample;

// The first is the last element of all.
static Sample draw_sample(const Batch *batch, int32_t number) {
  uint64_t seed = (uint64_t)number;
  const int32_t sizes[] = {batch->spacing.count, batch->problem.m, batch->problem.n};
  int32_t at[3];
  for (int i = 0; i < 3; ++i) {
    at[i] = number == 0 ? sizes[i] - 1 : (int32_t)(random_next(&seed) % (uint64_t)sizes[i]);
  }
  if (batch->spacing.group_rows) {
    at[0] = 0;
    for (int32_t end = group_rows[0]; end <= at[1];) {
      end += group_rows[++at[0]];
    }
  }
  const int64_t offset = at[0] * batch->spacing.d + (int64_t)at[1] * batch->problem.ldc + at[2];
  return (Sample){at[0], at[1], at[2], d + output_bytes(&batch->problem, offset)};
}

// The tolerance is far above any rounding, and far below a lost step of K.
static bool is_right(const Bench *bench, Sample sample) {
  const Gemm *p = &bench->batch.problem;
  const Form form = bench->batch.form;
  const int64_t first_a = sample.entry * bench->batch.spacing.a;
  const int64_t first_b =
      sample.entry * bench->batch.spacing.b + (int64_t)bench->a_bytes / in_bytes(form.type);
  double sum = 0;
  double squares = 0;
  for (int64_t k = 0; k < p->k; ++k) {
    const int64_t a =
        form.a_column_major ? k * p->lda + sample.row : (int64_t)sample.row * p->lda + k;
    const int64_t b = form.b_row_major ? k * p->ldb + sample.col : (int64_t)sample.col * p->ldb + k;
    const double product = matrix_get(&period, (size_t)(first_a + a) % PERIOD) *
                           matrix_get(&period, (size_t)(first_b + b) % PERIOD);
    sum += product;
    squares += product * product;
  }
  if (p->bias) {
    const double of_col = matrix_get(&vector, (size_t)sample.col);
    sum = sum * matrix_get(&vector, (size_t)sample.row) * of_col + of_col;
  }
  uint32_t bits = 0;
  device_copy(&bits, sample.address, (size_t)out_bytes(p->out_type));
  const double found = matrix_get(&(Matrix){element_type_of(p->out_type), .data = &bits}, 0);
  return fabs(found - sum) <= (p->out_type == OUT_S32 ? 0 : fabs(sum) / 128 + sqrt(squares) / 128);
}

bool gives_right_samples(Contender *contender) {
  const Bench *bench = contender->bench;
  for (int32_t i = 0; i < SAMPLES; ++i) {
    device_copy(draw_sample(&bench->batch, i).address, &(uint32_t){0x7F7F7F7F},
                (size_t)out_bytes(bench->batch.problem.out_type));
  }
  bool right = launch_on_set(contender, 0) && device_finish();
  for (int32_t i = 0; right && i < SAMPLES; ++i) {
    right = is_right(bench, draw_sample(&bench->batch, i));
  }
  return right;
}

static void launch_next(void *context) {
  const Contender *contender = context;
  if (!launch_on_set(contender, contender->bench->next++ % contender->bench->sets)) {
    fail(STATUS_FAILED, "a launch failed while it was being recorded");
  }
}

Graph *record_launches(Contender *contender, int32_t count) {
  Graph *graph = graph_record(launch_next, contender, count);
  if (!graph) {
    fail(STATUS_FAILED, "the launches could not be recorded as a graph");
  }
  return graph;
}
