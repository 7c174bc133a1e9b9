// A kernel writes to a buffer that has been freed.
#include "../check.h"

__global__ void number(int *values) {
  values[threadIdx.x] = threadIdx.x; // fault
}

int main() {
  int *d_values;
  CHECK(cudaMalloc(&d_values, 32 * sizeof(int)));
  CHECK(cudaFree(d_values));
  number<<<1, 32>>>(d_values);
  cudaDeviceSynchronize();
  return 0;
}
