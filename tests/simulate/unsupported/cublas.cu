// Squares a matrix with cuBLAS. Link with -lcublas.
#include "../check.h"
#include <cublas_v2.h>

int main() {
  float *a, *c, one = 1, zero = 0, wanted[4] = {7, 10, 15, 22};
  CHECK(cudaMallocManaged(&a, sizeof wanted));
  CHECK(cudaMallocManaged(&c, sizeof wanted));
  for (int i = 0; i < 4; i++)
    a[i] = i + 1;

  cublasHandle_t handle; // unsupported
  if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
    return 1;
  if (cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 2, a, 2, &zero, c, 2) !=
      CUBLAS_STATUS_SUCCESS)
    return 1;
  wait_for_kernels();
  expect_array("c", c, wanted, 4);
  CHECK(cudaFree(a));
  CHECK(cudaFree(c));
  return cublasDestroy(handle) != CUBLAS_STATUS_SUCCESS;
}
