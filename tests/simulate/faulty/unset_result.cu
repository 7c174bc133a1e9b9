// The kernel works in place, but the host copies back a buffer that nothing wrote.
#include "../check.h"

__global__ void increment(float *values) {
  values[threadIdx.x] += 1;
}

int main() {
  float *d_in, *d_out;
  CHECK(cudaMalloc(&d_in, 32 * sizeof(float)));
  CHECK(cudaMalloc(&d_out, 32 * sizeof(float)));
  CHECK(cudaMemset(d_in, 0, 32 * sizeof(float)));
  increment<<<1, 32>>>(d_in);
  wait_for_kernels();
  float out[32];
  CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost)); // fault
  printf("%g\n", out[0]);
  CHECK(cudaFree(d_in));
  CHECK(cudaFree(d_out));
  return 0;
}
