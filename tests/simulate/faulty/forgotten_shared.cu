// A tile lacks __shared__, so each thread has a copy in which it set only one element.
#include "../check.h"

__global__ void reverse(float *values) {
  float tile[64];
  tile[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = tile[63 - threadIdx.x]; // fault
}

int main() {
  float *d_values;
  CHECK(cudaMalloc(&d_values, 64 * sizeof(float)));
  CHECK(cudaMemset(d_values, 0, 64 * sizeof(float)));
  reverse<<<1, 64>>>(d_values);
  wait_for_kernels();
  CHECK(cudaFree(d_values));
  return 0;
}
