// The mistakes that the harness should know by name, and some near them that it should not.
#include "common/cuda_c.h"
#include "tests/faulty/mistakes.h"

enum { THREADS = 64 };

static __device__ __forceinline__ uint32_t sum_of(Mistake mistake, const Gemm *problem, int32_t row,
                                                  int32_t col) {
  const bool drops_tail = mistake == K_TAIL || mistake == K_TAIL_AND_ONE_WRONG;
  const int32_t end = drops_tail ? problem->k / FAULTY_TILE * FAULTY_TILE : problem->k;
  uint32_t sum = 0;
  for (int32_t k = 0; k < end; ++k) {
    const int8_t a = problem->a[row * problem->lda + k];
    const int8_t b = problem->b[col * problem->ldb + k];
    sum = mistake == LAST_TILE && k % FAULTY_TILE == 0 ? 0 : sum;
    sum += (uint32_t)((mistake == UNSIGNED || mistake == UNSIGNED_A ? (uint8_t)a : a) *
                      (mistake == UNSIGNED ? (uint8_t)b : b));
  }
  return sum + (mistake == K_TAIL_AND_ONE_WRONG && row == 5 && col == 6);
}

static __device__ __forceinline__ void write_element(Mistake mistake, const Gemm *problem,
                                                     int32_t row, int32_t col) {
  const int32_t at = row * problem->ldc + col;
  const uint32_t beta = (uint32_t)(int32_t)problem->beta;
  const uint32_t c = beta != 0 ? ((const uint32_t *)problem->c)[at] : 0;
  const uint32_t factor = mistake == BETA_IGNORED   ? 0
                          : mistake == BETA_ADDED   ? 2 * beta
                          : mistake == BETA_SQUARED ? beta * beta
                                                    : beta;
  const int32_t to = mistake == TRANSPOSED     ? col * problem->ldc + row
                     : mistake == COLUMN_MAJOR ? col * problem->m + row
                                               : at;
  const uint32_t old = mistake == ADDED_TO_D ? ((const uint32_t *)problem->d)[to] : 0;
  ((uint32_t *)problem->d)[to] =
      old + (uint32_t)(int32_t)problem->alpha * sum_of(mistake, problem, row, col) + factor * c;
}

// Each product and each sum is rounded, where the reference fuses them.
static __device__ __forceinline__ void write_float(Mistake mistake, const Gemm *problem,
                                                   int32_t row, int32_t col) {
  const int32_t at = row * problem->ldc + col;
  const float sum =
      __fmul_rn((float)problem->alpha, (float)(int32_t)sum_of(mistake, problem, row, col));
  const float c = __fmul_rn((float)problem->beta, ((const float *)problem->c)[at]);
  ((float *)problem->d)[at] = mistake == BETA_ADDED ? sum + c + c : sum + c;
}

static __global__ void gemm(const Gemm problem) {
  const Mistake mistake = mistake_of(&problem);
  const int32_t rows =
      mistake == EDGE_ROWS || mistake == EDGES ? problem.m / FAULTY_TILE * FAULTY_TILE : problem.m;
  const int32_t cols =
      mistake == EDGE_COLS || mistake == EDGES ? problem.n / FAULTY_TILE * FAULTY_TILE : problem.n;
  for (int32_t i = (int32_t)threadIdx.x; i < rows * cols; i += THREADS) {
    if (problem.out_type == OUT_F32) {
      write_float(mistake, &problem, i / cols, i % cols);
    } else {
      write_element(mistake, &problem, i / cols, i % cols);
    }
  }
}

bool launch_arithmetic(const Gemm *marked) {
  return launch_kernel(gemm, 1, THREADS, 0, marked);
}
