// A kernel asserts that it has no more threads than elements, and it has.
#include "../check.h"
#include <cassert>

__global__ void number(int *values, int n) {
  int i = threadIdx.x;
  assert(i < n); // fault
  values[i] = i;
}

int main() {
  int *d_values;
  CHECK(cudaMalloc(&d_values, 31 * sizeof(int)));
  number<<<1, 32>>>(d_values, 31);
  cudaDeviceSynchronize();
  cudaFree(d_values);
  return 0;
}
