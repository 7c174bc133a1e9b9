#include "library/packing.h"

static int64_t round_up(int64_t size, int64_t unit) {
  return (size + unit - 1) / unit * unit;
}

// [ready]
// Whether the kernels can take an operand as it is. These are the rules of a tensor map.
static bool is_ready(const Operand *given, bool transpose) {
  const int64_t stride = given->stride * given->element_bytes;
  return (transpose || !given->transposed) && (uintptr_t)given->start % 16 == 0 &&
         given->leading * given->element_bytes % 16 == 0 && stride % 16 == 0 &&
         stride < INT64_C(1) << 40;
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
Packing decide_packing(const Batch *batch, bool transpose) {
  const Gemm *problem = &batch->problem;
  const Spacing *spacing = &batch->spacing;
  const Operand operands[2] = {operand_a(batch), operand_b(batch)};
  Packing packing = {{0}};
  const bool multiplies = !is_empty(batch) && problem->k > 0;
  const int count = batch->form.scheme == SCHEME_INT4 ? 1 : 2; // such a B has been packed already
  for (int i = 0; multiplies && i < count; ++i) {
    const Operand *given = &operands[i];
    // A group begins at any row, and a box of a column-major A could not.
    if (!is_ready(given, transpose && (i == 1 || !spacing->group_rows))) {
      const int64_t elements = (int64_t)given->count * given->rows * packed(given, NULL).leading;
      packing.copy_bytes[i] =
          (size_t)round_up(elements * given->element_bytes, WORKSPACE_ALIGNMENT);
    }
  }
  return packing;
}

Form form_after(const Packing *packing, const Batch *batch) {
  const bool multiplies = batch->problem.k > 0;
  Form form = batch->form;
  form.a_column_major &= multiplies && packing->copy_bytes[0] == 0;
  form.b_row_major &= multiplies && packing->copy_bytes[1] == 0;
  return form;
}

bool pack_batch(const Packing *packing, Batch *batch) {
  Gemm *problem = &batch->problem;
  enum { B, A }; // A last, because it is needed first
  const Operand given[2] = {operand_b(batch), operand_a(batch)};
  const size_t bytes[2] = {packing->copy_bytes[1], packing->copy_bytes[0]};
  Operand used[2] = {given[B], given[A]};
  for (int i = B; i <= A; ++i) {
    if (bytes[i] > 0) {
      used[i] = packed(&given[i], problem->workspace);
      problem->workspace = (int8_t *)problem->workspace + bytes[i];
    }
  }
  const int together =
      bytes[B] > 0 && bytes[A] > 0 && given[B].transposed == given[A].transposed ? 2 : 1;
  for (int i = B; i <= A; i += together) {
    if (bytes[i] > 0 && !launch_packing(&given[i], &used[i], together)) {
      return false;
    }
  }
  problem->a = used[A].start, problem->lda = used[A].leading, batch->spacing.a = used[A].stride;
  problem->b = used[B].start, problem->ldb = used[B].leading, batch->spacing.b = used[B].stride;
  batch->form = form_after(packing, batch);
  return true;
}
// [pack]
