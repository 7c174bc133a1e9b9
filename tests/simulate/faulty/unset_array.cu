// A thread's array of accumulators never starts from zero.
#include "../check.h"

__global__ void sum_columns(const float *matrix, float *out, int height) {
  float accumulators[4];
  for (int row = 0; row < height; row++)
    for (int i = 0; i < 4; i++)
      accumulators[i] += matrix[row * 128 + threadIdx.x * 4 + i]; // fault
  for (int i = 0; i < 4; i++)
    out[threadIdx.x * 4 + i] = accumulators[i];
}

int main() {
  float *d_matrix, *d_out;
  CHECK(cudaMalloc(&d_matrix, 8 * 128 * sizeof(float)));
  CHECK(cudaMalloc(&d_out, 128 * sizeof(float)));
  CHECK(cudaMemset(d_matrix, 0, 8 * 128 * sizeof(float)));
  sum_columns<<<1, 32>>>(d_matrix, d_out, 8);
  wait_for_kernels();
  CHECK(cudaFree(d_matrix));
  CHECK(cudaFree(d_out));
  return 0;
}
