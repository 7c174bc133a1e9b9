// The lanes of one warp add to a total without an atomic.
#include "../check.h"

__global__ void sum_lanes(int *total) {
  *total += threadIdx.x + 1; // fault
}

int main() {
  int *d_total;
  CHECK(cudaMalloc(&d_total, sizeof(int)));
  CHECK(cudaMemset(d_total, 0, sizeof(int)));
  sum_lanes<<<1, 32>>>(d_total);
  wait_for_kernels();
  CHECK(cudaFree(d_total));
  return 0;
}
