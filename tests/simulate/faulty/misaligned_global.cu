// A float4 is read from an odd offset in an array of floats.
#include "../check.h"

__global__ void copy_from(const float *in, int offset, float4 *out) {
  out[threadIdx.x] = reinterpret_cast<const float4 *>(in + offset)[threadIdx.x]; // fault
}

int main() {
  float *d_in;
  float4 *d_out;
  CHECK(cudaMalloc(&d_in, 129 * sizeof(float)));
  CHECK(cudaMalloc(&d_out, 32 * sizeof(float4)));
  CHECK(cudaMemset(d_in, 0, 129 * sizeof(float)));
  copy_from<<<1, 32>>>(d_in, 1, d_out);
  cudaDeviceSynchronize();
  cudaFree(d_in);
  cudaFree(d_out);
  return 0;
}
