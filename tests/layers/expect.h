// The device side of probe.h.
#pragma once

#include "common/cuda_c.h"
#include "tests/layers/probe.h"

// The workspace holds a Verdict for each thread.
#define VERDICT(problem) (&((Verdict *)(problem).workspace)[threadIdx.x])
#define EXPECT(condition) record(verdict, (condition), __LINE__)

static __host__ __device__ __forceinline__ void record(Verdict *verdict, bool holds, int32_t line) {
  ++verdict->checks;
  if (!holds && verdict->failed_line == 0) {
    verdict->failed_line = line;
  }
}

// Row `row` of A times column `col` of B, over the first `depth` bytes. Edges repeat, as in
// tiles.h.
static __device__ __forceinline__ int32_t plain_dot(const Gemm *problem, int32_t row, int32_t col,
                                                    int32_t depth) {
  const int8_t *a = problem->a + (int64_t)min(row, problem->m - 1) * problem->lda;
  const int8_t *b = problem->b + (int64_t)min(col, problem->n - 1) * problem->ldb;
  int32_t sum = 0;
  for (int32_t k = 0; k < depth; ++k) {
    sum += a[k] * b[k];
  }
  return sum;
}
