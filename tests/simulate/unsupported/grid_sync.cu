// Blocks exchange values across a barrier that holds the whole grid.
#include "../check.h"
#include <cooperative_groups.h>

__global__ void reverse(int *values, int *reversed) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = i;
  cooperative_groups::this_grid().sync(); // unsupported
  reversed[i] = values[63 - i];
}

int main() {
  int *d_values, *reversed, wanted[64];
  for (int i = 0; i < 64; i++)
    wanted[i] = 63 - i;
  CHECK(cudaMalloc(&d_values, sizeof wanted));
  CHECK(cudaMallocManaged(&reversed, sizeof wanted));
  void *arguments[] = {&d_values, &reversed};
  CHECK(cudaLaunchCooperativeKernel((const void *)reverse, dim3(2), dim3(32), arguments));
  wait_for_kernels();
  expect_array("reversed", reversed, wanted, 64);
  CHECK(cudaFree(d_values));
  CHECK(cudaFree(reversed));
  return 0;
}
