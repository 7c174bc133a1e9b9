// The loop lacks its second __syncthreads, so a tile is refilled while it is still being read.
#include "../check.h"

__global__ void sum_mirrored(int *sums) {
  __shared__ int tile[64];
  int t = threadIdx.x, sum = 0;
  for (int step = 0; step < 2; step++) {
    tile[t] = step * 64 + t; // fault
    __syncthreads();
    sum += tile[63 - t]; // fault
  }
  sums[t] = sum;
}

int main() {
  int *d_sums;
  CHECK(cudaMalloc(&d_sums, 64 * sizeof(int)));
  sum_mirrored<<<1, 64>>>(d_sums);
  wait_for_kernels();
  CHECK(cudaFree(d_sums));
  return 0;
}
