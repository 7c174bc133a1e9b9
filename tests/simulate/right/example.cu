// Each thread adds up one row of a matrix.
#include <stdio.h>

__global__ void sum_rows(const float *matrix, float *sums, int n) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int col = 0; col < n; col++) {
    sum += matrix[row * n + col];
  }
  sums[row] = sum;
}

int main() {
  const int n = 64;
  float *matrix, *sums;
  if (cudaMallocManaged(&matrix, n * n * sizeof(float)) != cudaSuccess ||
      cudaMallocManaged(&sums, n * sizeof(float)) != cudaSuccess) {
    return 1;
  }
  for (int i = 0; i < n * n; i++) {
    matrix[i] = i % n;
  }
  sum_rows<<<n / 32, 32>>>(matrix, sums, n);
  if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) {
    return 1;
  }
  printf("row 0 adds up to %g\n", sums[0]);
  return 0;
}
