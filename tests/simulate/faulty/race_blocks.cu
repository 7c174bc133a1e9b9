// One block reads what another writes, as if __syncthreads held the whole grid.
#include "../check.h"

__global__ void reverse(int *values, int *reversed) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = i + 1; // fault
  __syncthreads();
  reversed[i] = values[63 - i]; // fault
}

int main() {
  int *d_values, *d_reversed;
  CHECK(cudaMalloc(&d_values, 64 * sizeof(int)));
  CHECK(cudaMalloc(&d_reversed, 64 * sizeof(int)));
  CHECK(cudaMemset(d_values, 0, 64 * sizeof(int)));
  reverse<<<2, 32>>>(d_values, d_reversed);
  wait_for_kernels();
  CHECK(cudaFree(d_values));
  CHECK(cudaFree(d_reversed));
  return 0;
}
