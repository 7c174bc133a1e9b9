// A reduction's __syncthreads is inside the branch that only some threads take.
#include "../check.h"

__global__ void sum_threads(int *total) {
  __shared__ int cells[64];
  int t = threadIdx.x;
  cells[t] = t;
  __syncthreads();
  for (int stride = 32; stride > 0; stride /= 2)
    if (t < stride) {
      cells[t] += cells[t + stride];
      __syncthreads(); // fault
    }
  if (t == 0)
    *total = cells[0];
}

int main() {
  int *d_total;
  CHECK(cudaMalloc(&d_total, sizeof(int)));
  sum_threads<<<1, 64>>>(d_total);
  wait_for_kernels();
  CHECK(cudaFree(d_total));
  return 0;
}
