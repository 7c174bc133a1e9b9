// The first block clears a counter that the other blocks may already be adding to.
#include "../check.h"

__global__ void count_threads(int *count) {
  if (blockIdx.x == 0 && threadIdx.x == 0)
    *count = 0; // fault
  __syncthreads();
  atomicAdd(count, 1); // fault
}

int main() {
  int *d_count;
  CHECK(cudaMalloc(&d_count, sizeof(int)));
  CHECK(cudaMemset(d_count, 0, sizeof(int)));
  count_threads<<<4, 32>>>(d_count);
  wait_for_kernels();
  CHECK(cudaFree(d_count));
  return 0;
}
