// The grid is rounded up to whole blocks, and the kernel lacks its `i < n` guard.
#include "../check.h"

__global__ void count_down(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = n - i; // fault
}

int main() {
  const int n = 100;
  int *d_values;
  CHECK(cudaMalloc(&d_values, n * sizeof(int)));
  count_down<<<(n + 63) / 64, 64>>>(d_values, n);
  wait_for_kernels();
  CHECK(cudaFree(d_values));
  return 0;
}
