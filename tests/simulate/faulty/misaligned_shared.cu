// An array of char follows an int in shared memory, so it is not aligned for int4.
#include "../check.h"

__global__ void stage(const int4 *in, int *out) {
  __shared__ int offset;
  __shared__ char bytes[32 * sizeof(int4)];
  if (threadIdx.x == 0)
    offset = in[0].x;
  reinterpret_cast<int4 *>(bytes)[threadIdx.x] = in[threadIdx.x]; // fault
  __syncthreads();
  out[threadIdx.x] = offset + bytes[threadIdx.x];
}

int main() {
  int4 *d_in;
  int *d_out;
  CHECK(cudaMalloc(&d_in, 32 * sizeof(int4)));
  CHECK(cudaMalloc(&d_out, 32 * sizeof(int)));
  CHECK(cudaMemset(d_in, 0, 32 * sizeof(int4)));
  stage<<<1, 32>>>(d_in, d_out);
  cudaDeviceSynchronize();
  cudaFree(d_in);
  cudaFree(d_out);
  return 0;
}
