// Multiplies two matrices through square tiles in shared memory.
#include "../check.h"

constexpr int N = 128, TILE = 16;

__global__ void tiled_gemm(const float *a, const float *b, float *c, int n) {
  __shared__ float a_tile[TILE][TILE];
  __shared__ float b_tile[TILE][TILE];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * TILE + ty, column = blockIdx.x * TILE + tx;
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    a_tile[ty][tx] = a[row * n + start + tx];
    b_tile[ty][tx] = b[(start + ty) * n + column];
    __syncthreads();
    for (int k = 0; k < TILE; k++)
      sum += a_tile[ty][k] * b_tile[k][tx];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

float a[N * N], b[N * N], c[N * N], wanted[N * N];

int main() {
  for (int i = 0; i < N * N; i++) {
    a[i] = i % 11 - 4;
    b[i] = i % 13 - 5;
  }
  for (int row = 0; row < N; row++)
    for (int column = 0; column < N; column++)
      for (int k = 0; k < N; k++)
        wanted[row * N + column] += a[row * N + k] * b[k * N + column];

  float *d_a, *d_b, *d_c;
  CHECK(cudaMalloc(&d_a, sizeof a));
  CHECK(cudaMalloc(&d_b, sizeof b));
  CHECK(cudaMalloc(&d_c, sizeof c));
  CHECK(cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(d_b, b, sizeof b, cudaMemcpyHostToDevice));
  dim3 block(TILE, TILE), grid(N / TILE, N / TILE);
  tiled_gemm<<<grid, block>>>(d_a, d_b, d_c, N);
  wait_for_kernels();
  CHECK(cudaMemcpy(c, d_c, sizeof c, cudaMemcpyDeviceToHost));
  expect_array("c", c, wanted, N * N);

  CHECK(cudaFree(d_a));
  CHECK(cudaFree(d_b));
  CHECK(cudaFree(d_c));
  return 0;
}
