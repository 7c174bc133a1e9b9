#include "common/harness/problem.h"

#include "common/status.h"

#include <stdio.h>
#include <string.h>

Spec plain_spec(int32_t m, int32_t n, int32_t k) {
  return (Spec){.m = m, .n = n, .k = k, .lda = UNSET, .ldb = UNSET, .ldc = UNSET, .alpha = 1};
}

void choose_leading_dimensions(Spec *spec, const Kernel *kernel) {
  const int32_t unit = kernel->row_alignment;
  const int32_t padded_k = (spec->k + unit - 1) / unit * unit;
  spec->lda = spec->lda == UNSET ? padded_k : spec->lda;
  spec->ldb = spec->ldb == UNSET ? padded_k : spec->ldb;
  spec->ldc = spec->ldc == UNSET ? spec->n : spec->ldc;
}

// The bytes of a matrix that are ever touched: its rows, and the junk after each.
static double touched_bytes(double rows, double row_bytes, double pitch) {
  return rows * fmin(pitch, row_bytes + GUARD_BYTES);
}

bool fits_in_memory(const Spec *spec, const Kernel *kernel, const Device *device, char *why,
                    size_t why_bytes) {
  const double m = spec->m;
  const double n = spec->n;
  const double size = (double)element_bytes(element_type_of(spec->out_type));
  const double outputs = spec->beta != 0 ? 2 : 1;
  const double sums = m * n * sizeof(int32_t);
  const Gemm shape = {.m = spec->m, .n = spec->n, .k = spec->k};
  const double workspace = kernel->workspace_bytes ? (double)kernel->workspace_bytes(&shape) : 0;

  const double on_device =
      m * spec->lda + n * spec->ldb + outputs * m * spec->ldc * size + sums + workspace;
  // The host holds each operand and its image, the reference's sums, and D as it should be.
  const double operands = touched_bytes(m, spec->k, spec->lda) +
                          touched_bytes(n, spec->k, spec->ldb) +
                          outputs * touched_bytes(m, n * size, spec->ldc * size);
  const double on_host =
      2 * operands + 2 * sums + (device_is_simulated() ? operands + workspace : 0);

  const bool host_is_short = on_host > (double)host_memory_bytes();
  const double gib = 1 << 30;
  snprintf(why, why_bytes, "needs %.1f GiB, and the %s has %.1f GiB",
           (host_is_short ? on_host : on_device) / gib, host_is_short ? "host" : device->name,
           (double)(host_is_short ? host_memory_bytes() : device->free_bytes) / gib);
  return !host_is_short && on_device <= (double)device->free_bytes;
}

void fill_at_random(Problem *problem, uint64_t seed) {
  const Spec *spec = &problem->spec;
  if (!problem->a.data) {
    problem->a = matrix_random(INT8, spec->m, spec->k, &seed);
  }
  if (!problem->b.data) {
    problem->b = matrix_random(INT8, spec->n, spec->k, &seed);
  }
  if (!problem->c.data && spec->beta != 0) {
    problem->c = matrix_random(element_type_of(spec->out_type), spec->m, spec->n, &seed);
  }
}

bool has_fused_steps(const Problem *problem) {
  return problem->row_scale.data || problem->col_scale.data || problem->bias.data ||
         problem->spec.relu;
}

void problem_free(Problem *problem) {
  Matrix *const all[] = {&problem->a,         &problem->b,         &problem->c,
                         &problem->row_scale, &problem->col_scale, &problem->bias};
  for (size_t i = 0; i < sizeof all / sizeof all[0]; ++i) {
    matrix_free(all[i]);
  }
}

Operands upload_inputs(const Problem *problem, const Kernel *kernel) {
  // Inputs get no guard bands, so that the simulator and compute-sanitizer see a read past the end.
  const Spec *spec = &problem->spec;
  Operands operands = {.a = upload(&problem->a, spec->lda, false),
                       .b = upload(&problem->b, spec->ldb, false),
                       .c = upload(&problem->c, spec->ldc, false),
                       .row_scale = upload(&problem->row_scale, spec->m, false),
                       .col_scale = upload(&problem->col_scale, spec->n, false),
                       .bias = upload(&problem->bias, spec->n, false)};
  operands.gemm = (Gemm){.m = spec->m,
                         .n = spec->n,
                         .k = spec->k,
                         .a = operands.a.start,
                         .b = operands.b.start,
                         .lda = spec->lda,
                         .ldb = spec->ldb,
                         .ldc = spec->ldc,
                         .out_type = spec->out_type,
                         .alpha = spec->alpha,
                         .beta = spec->beta,
                         .c = operands.c.start,
                         .row_scale = operands.row_scale.start,
                         .col_scale = operands.col_scale.start,
                         .bias = operands.bias.start,
                         .relu = spec->relu};
  memcpy(operands.gemm.setting, spec->setting, sizeof spec->setting);
  if (kernel->workspace_bytes) {
    operands.gemm.workspace = device_alloc(kernel->workspace_bytes(&operands.gemm));
  }
  return operands;
}

void set_output(Operands *operands, const Matrix *contents) {
  device_matrix_free(&operands->d);
  operands->d = upload(contents, operands->gemm.ldc, true);
  operands->gemm.d = operands->d.start;
}

void operands_free(Operands *operands) {
  DeviceMatrix *const all[] = {&operands->a,   &operands->b,         &operands->c,
                               &operands->d,   &operands->row_scale, &operands->col_scale,
                               &operands->bias};
  for (size_t i = 0; i < sizeof all / sizeof all[0]; ++i) {
    device_matrix_free(all[i]);
  }
  device_free(operands->gemm.workspace);
}
