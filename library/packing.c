#include "library/packing.h"

static int64_t round_up(int64_t size, int64_t unit) {
  return (size + unit - 1) / unit * unit;
}

// One matrix that serves the whole batch is packed only once.
static Operand operand(const int8_t *start, int32_t rows, int32_t leading, bool transposed,
                       int64_t stride, const Batch *batch) {
  const bool several = batch->spacing.count > 1 && stride > 0;
  return (Operand){.start = start,
                   .element_bytes = in_bytes(batch->form.type),
                   .rows = rows,
                   .k = batch->problem.k,
                   .leading = leading,
                   .transposed = transposed,
                   .count = several ? batch->spacing.count : 1,
                   .stride = several ? stride : 0};
}

// [ready]
// Whether the kernels can take an operand as it is.
static bool is_ready(const Operand *given) {
  return !given->transposed && (uintptr_t)given->start % 16 == 0 &&
         given->leading * given->element_bytes % 16 == 0 && given->stride % given->leading == 0 &&
         given->stride / given->leading <= (MOST_ROWS - given->rows) / given->count;
}

// Its packed copy at `start`. Long rows begin on lines of the cache, which the TMA likes best.
static Operand packed(const Operand *given, const int8_t *start) {
  const int32_t row_bytes = given->k * given->element_bytes;
  Operand copy = *given;
  copy.start = start;
  copy.transposed = false;
  copy.leading = (int32_t)round_up(row_bytes, row_bytes < 512 ? 16 : 128) / given->element_bytes;
  copy.stride = given->count > 1 ? (int64_t)given->rows * copy.leading : 0;
  return copy;
}
// [ready]

// [pack]
Packing decide_packing(const Batch *batch) {
  const Gemm *problem = &batch->problem;
  const Spacing *spacing = &batch->spacing;
  Packing packing = {.given = {operand(problem->a, problem->m, problem->lda,
                                       batch->form.a_column_major, spacing->a, batch),
                               operand(problem->b, problem->n, problem->ldb,
                                       batch->form.b_row_major, spacing->b, batch)}};
  const bool multiplies = !is_empty(batch) && problem->k > 0;
  for (int i = 0; multiplies && i < 2; ++i) {
    const Operand *given = &packing.given[i];
    if (!is_ready(given)) {
      const int64_t elements = (int64_t)given->count * given->rows * packed(given, NULL).leading;
      packing.copy_bytes[i] =
          (size_t)round_up(elements * given->element_bytes, WORKSPACE_ALIGNMENT);
    }
  }
  return packing;
}

bool pack_batch(const Packing *packing, Batch *batch) {
  Gemm *problem = &batch->problem;
  Operand used[2] = {packing->given[0], packing->given[1]};
  for (int i = 1; i >= 0; --i) { // A last, because it is needed first
    if (packing->copy_bytes[i] > 0) {
      used[i] = packed(&packing->given[i], problem->workspace);
      problem->workspace = (int8_t *)problem->workspace + packing->copy_bytes[i];
      if (!launch_packing(&packing->given[i], &used[i])) {
        return false;
      }
    }
  }
  problem->a = used[0].start, problem->lda = used[0].leading, batch->spacing.a = used[0].stride;
  problem->b = used[1].start, problem->ldb = used[1].leading, batch->spacing.b = used[1].stride;
  return true;
}
// [pack]
