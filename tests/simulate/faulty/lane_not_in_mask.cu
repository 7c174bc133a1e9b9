// Every lane calls a shuffle whose mask names only half of them.
#include "../check.h"

__global__ void pass_down(int *out) {
  out[threadIdx.x] = __shfl_down_sync(0xFFFF, threadIdx.x, 1); // fault
}

int main() {
  int *d_out;
  CHECK(cudaMalloc(&d_out, 32 * sizeof(int)));
  pass_down<<<1, 32>>>(d_out);
  cudaDeviceSynchronize();
}
