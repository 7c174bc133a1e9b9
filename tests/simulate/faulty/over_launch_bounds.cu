// A block is larger than its kernel's __launch_bounds__, and nothing checks.
#include "../check.h"

__global__ void __launch_bounds__(128) number(int *values) {
  values[threadIdx.x] = threadIdx.x;
}

int main() {
  int *d_values;
  cudaMalloc(&d_values, 256 * sizeof(int));
  number<<<1, 256>>>(d_values); // fault
  cudaDeviceSynchronize();
  cudaFree(d_values);
  return 0;
}
