// One thread reads a shared count while others may still be adding to it.
#include "../check.h"

__global__ void count_threads(int *total) {
  __shared__ int count;
  if (threadIdx.x == 0) {
    count = 0;
  }
  __syncthreads();
  atomicAdd(&count, 1); // fault
  if (threadIdx.x == 0) {
    *total = count; // fault
  }
}

int main() {
  int *d_total;
  CHECK(cudaMalloc(&d_total, sizeof(int)));
  count_threads<<<1, 64>>>(d_total);
  wait_for_kernels();
}
