// A sum never starts from zero.
#include "../check.h"

__global__ void sum_rows(const float *matrix, float *sums, int width) {
  float sum;
  for (int i = 0; i < width; i++)
    sum += matrix[threadIdx.x * width + i]; // fault
  sums[threadIdx.x] = sum;
}

int main() {
  float *d_matrix, *d_sums;
  CHECK(cudaMalloc(&d_matrix, 32 * 8 * sizeof(float)));
  CHECK(cudaMalloc(&d_sums, 32 * sizeof(float)));
  CHECK(cudaMemset(d_matrix, 0, 32 * 8 * sizeof(float)));
  sum_rows<<<1, 32>>>(d_matrix, d_sums, 8);
  wait_for_kernels();
  CHECK(cudaFree(d_matrix));
  CHECK(cudaFree(d_sums));
  return 0;
}
