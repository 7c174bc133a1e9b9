// A copy's size lacks sizeof, so only a quarter of the input reaches the device.
#include "../check.h"

__global__ void twice(const float *in, float *out) {
  out[threadIdx.x] = 2 * in[threadIdx.x]; // fault
}

int main() {
  float in[64] = {1, 2, 3};
  float *d_in, *d_out;
  CHECK(cudaMalloc(&d_in, 64 * sizeof(float)));
  CHECK(cudaMalloc(&d_out, 64 * sizeof(float)));
  CHECK(cudaMemcpy(d_in, in, 64, cudaMemcpyHostToDevice));
  twice<<<1, 64>>>(d_in, d_out);
  wait_for_kernels();
  CHECK(cudaFree(d_in));
  CHECK(cudaFree(d_out));
  return 0;
}
