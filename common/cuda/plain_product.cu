// The references for problems too large for a loop on the host. They use no layer of the course,
// and the host checks their answers before trusting them.
#include "common/cuda_c.h"
#include "common/device.h"

enum { SIDE = 16, THREADS = SIDE * SIDE }; // a block takes a square of D, and a thread one element

typedef struct {
  int64_t top, left; // of the block's square
  int32_t y, x;      // within it
} Place;

static __device__ __forceinline__ Place own_place(const Gemm *problem) {
  const int64_t across = (problem->n + SIDE - 1) / SIDE;
  return (Place){blockIdx.x / across * SIDE, blockIdx.x % across * SIDE,
                 (int32_t)threadIdx.x / SIDE, (int32_t)threadIdx.x % SIDE};
}

static bool launch_squares(KernelFunction function, const Gemm *problem) {
  const int64_t squares =
      (int64_t)((problem->m + SIDE - 1) / SIDE) * ((problem->n + SIDE - 1) / SIDE);
  return launch_kernel(function, squares, THREADS, 0, problem) && device_finish();
}

static __global__ void plain_product(const Gemm problem) {
  __shared__ int32_t a[SIDE][SIDE + 1];
  __shared__ int32_t b[SIDE][SIDE + 1];
  const Place at = own_place(&problem);
  uint32_t sum = 0;
  for (int32_t k = at.x; k < problem.k + at.x; k += SIDE) {
    const bool inside = k < problem.k;
    a[at.y][at.x] =
        inside && at.top + at.y < problem.m ? problem.a[(at.top + at.y) * problem.lda + k] : 0;
    b[at.y][at.x] =
        inside && at.left + at.y < problem.n ? problem.b[(at.left + at.y) * problem.ldb + k] : 0;
    __syncthreads();
    for (int i = 0; i < SIDE; ++i) {
      sum += (uint32_t)(a[at.y][i] * b[at.x][i]);
    }
    __syncthreads();
  }
  if (at.top + at.y < problem.m && at.left + at.x < problem.n) {
    ((uint32_t *)problem.d)[(at.top + at.y) * problem.ldc + at.left + at.x] = sum;
  }
}

bool device_plain_product(const Gemm *problem) {
  return launch_squares(plain_product, problem);
}

static __device__ __forceinline__ double float_or_zero(const int8_t *matrix, int64_t row,
                                                       int32_t rows, int32_t k, int32_t depth) {
  return row < rows && k < depth ? (double)((const float *)matrix)[row * depth + k] : 0;
}

static __global__ void double_sums(const Gemm problem) {
  __shared__ double a[SIDE][SIDE + 1];
  __shared__ double b[SIDE][SIDE + 1];
  const Place at = own_place(&problem);
  double sum = 0;
  double magnitude = 0;
  for (int32_t k = 0; k < problem.k; k += SIDE) {
    a[at.y][at.x] = float_or_zero(problem.a, at.top + at.y, problem.m, k + at.x, problem.k);
    b[at.y][at.x] = float_or_zero(problem.b, at.left + at.y, problem.n, k + at.x, problem.k);
    __syncthreads();
    for (int i = 0; i < min(SIDE, problem.k - k); ++i) {
      sum += a[at.y][i] * b[at.x][i];
      magnitude += fmax(fabs(a[at.y][i]), problem.alpha) * fmax(fabs(b[at.x][i]), problem.alpha);
    }
    __syncthreads();
  }
  if (at.top + at.y < problem.m && at.left + at.x < problem.n) {
    double *pair = (double *)problem.d + 2 * ((at.top + at.y) * problem.n + at.left + at.x);
    pair[0] = sum;
    pair[1] = magnitude;
  }
}

bool device_double_sums(const Gemm *problem) {
  return launch_squares(double_sums, problem);
}
