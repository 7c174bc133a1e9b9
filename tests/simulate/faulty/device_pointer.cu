// The host reads device memory without copying it back.
#include "../check.h"

__global__ void number(int *values) {
  values[threadIdx.x] = threadIdx.x;
}

int main() {
  int *d_values;
  CHECK(cudaMalloc(&d_values, 32 * sizeof(int)));
  number<<<1, 32>>>(d_values);
  wait_for_kernels();
  printf("%d\n", d_values[5]); // fault
  CHECK(cudaFree(d_values));
  return 0;
}
