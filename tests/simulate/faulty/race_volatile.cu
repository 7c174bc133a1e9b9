// A reduction trusts volatile, not __syncwarp, to keep the lanes of a warp in step.
#include "../check.h"

__global__ void sum_lanes(int *total) {
  __shared__ volatile int cells[32];
  int t = threadIdx.x;
  cells[t] = t + 1;
  __syncthreads();
  for (int stride = 16; stride > 0; stride /= 2)
    if (t < stride)
      cells[t] += cells[t + stride]; // fault
  if (t == 0)
    *total = cells[0];
}

int main() {
  int *d_total;
  CHECK(cudaMalloc(&d_total, sizeof(int)));
  sum_lanes<<<1, 32>>>(d_total);
  wait_for_kernels();
  CHECK(cudaFree(d_total));
  return 0;
}
