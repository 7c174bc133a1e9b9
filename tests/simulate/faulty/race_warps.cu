// The first lane of each warp stores its warp's sum in the same place.
#include "../check.h"

__global__ void sum_warps(unsigned *total) {
  unsigned sum = __reduce_add_sync(0xffffffff, threadIdx.x);
  if (threadIdx.x % 32 == 0)
    *total = sum; // fault
}

int main() {
  unsigned *d_total;
  CHECK(cudaMalloc(&d_total, sizeof(unsigned)));
  sum_warps<<<1, 64>>>(d_total);
  wait_for_kernels();
  CHECK(cudaFree(d_total));
  return 0;
}
