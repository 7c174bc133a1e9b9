// A first kernel in which one thread does all the work, and the grid-stride loop that follows it.
#include "../check.h"

__global__ void number_alone(float *values, int n) {
  for (int i = 0; i < n; i++)
    values[i] = i % 1000;
}

__global__ void halve_together(float *values, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    values[i] *= 0.5f;
}

int main() {
  const int n = 400000, halved = 100000;
  static float wanted[n];
  float *values;
  CHECK(cudaMallocManaged(&values, n * sizeof(float)));

  number_alone<<<1, 1>>>(values, n);
  wait_for_kernels();
  for (int i = 0; i < n; i++)
    wanted[i] = i % 1000;
  expect_array("one thread", values, wanted, n);

  halve_together<<<8, 256>>>(values, halved);
  wait_for_kernels();
  for (int i = 0; i < halved; i++)
    wanted[i] *= 0.5f;
  expect_array("grid-stride loop", values, wanted, n);

  CHECK(cudaFree(values));
  return 0;
}
