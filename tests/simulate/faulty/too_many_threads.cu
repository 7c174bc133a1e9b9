// A block of 2048 threads never starts, and nothing checks.
#include "../check.h"

__global__ void number(int *values) {
  int i = threadIdx.y * blockDim.x + threadIdx.x;
  values[i] = i;
}

int main() {
  int *d_values;
  cudaMalloc(&d_values, 32 * 64 * sizeof(int));
  number<<<1, dim3(32, 64)>>>(d_values); // fault
  cudaDeviceSynchronize();
  cudaFree(d_values);
  return 0;
}
