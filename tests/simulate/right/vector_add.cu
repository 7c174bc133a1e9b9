// Adds two vectors whose length is not a multiple of the block size.
#include "../check.h"

__global__ void add(const float *a, const float *b, float *c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    c[i] = a[i] + b[i];
}

int main() {
  const int n = 1000;
  float a[n], b[n], c[n], wanted[n];
  for (int i = 0; i < n; i++) {
    a[i] = i;
    b[i] = 0.5f * (i % 9);
    wanted[i] = a[i] + b[i];
  }

  float *d_a, *d_b, *d_c;
  CHECK(cudaMalloc((void **)&d_a, sizeof a));
  CHECK(cudaMalloc((void **)&d_b, sizeof b));
  CHECK(cudaMalloc((void **)&d_c, sizeof c));
  CHECK(cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(d_b, b, sizeof b, cudaMemcpyHostToDevice));
  add<<<(n + 255) / 256, 256>>>(d_a, d_b, d_c, n);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(c, d_c, sizeof c, cudaMemcpyDeviceToHost));
  expect_array("c", c, wanted, n);

  CHECK(cudaFree(d_a));
  CHECK(cudaFree(d_b));
  CHECK(cudaFree(d_c));
  return 0;
}
