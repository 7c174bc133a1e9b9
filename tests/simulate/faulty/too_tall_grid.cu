// A grid more than 65535 blocks tall never starts, and nothing checks.
#include "../check.h"

__global__ void number(int *values) {
  values[blockIdx.y] = blockIdx.y;
}

int main() {
  int *d_values;
  cudaMalloc(&d_values, 70000 * sizeof(int));
  number<<<dim3(1, 70000), 1>>>(d_values); // fault
  cudaDeviceSynchronize();
  cudaFree(d_values);
  return 0;
}
