// The reference for problems too large for a loop on the host. It uses no layer of the course, and
// the host checks its answer before trusting it.
#include "common/cuda_c.h"
#include "common/device.h"

enum { BLOCKS = 4096, THREADS = 256 };

static __global__ void plain_product(const Gemm problem) {
  const int64_t count = (int64_t)problem.m * problem.n;
  for (int64_t i = blockIdx.x * THREADS + threadIdx.x; i < count; i += (int64_t)BLOCKS * THREADS) {
    const int64_t row = i / problem.n;
    const int64_t col = i % problem.n;
    uint32_t sum = 0;
    for (int32_t k = 0; k < problem.k; ++k) {
      sum += (uint32_t)(problem.a[row * problem.lda + k] * problem.b[col * problem.ldb + k]);
    }
    ((uint32_t *)problem.d)[row * problem.ldc + col] = sum;
  }
}

bool device_plain_product(const Gemm *problem) {
  return launch_kernel(plain_product, BLOCKS, THREADS, 0, problem) && device_finish();
}
