// Transposes through a shared tile, with bank conflicts and with the padding that removes them.
#include "../check.h"

constexpr int N = 64, TILE = 32, ROWS = 8;

__global__ void transpose_plain(const float *in, float *out) {
  __shared__ float tile[TILE][TILE];
  int x = threadIdx.x, left = blockIdx.x * TILE, top = blockIdx.y * TILE;
  for (int y = threadIdx.y; y < TILE; y += ROWS)
    tile[y][x] = in[(top + y) * N + left + x];
  __syncthreads();
  for (int y = threadIdx.y; y < TILE; y += ROWS)
    out[(left + y) * N + top + x] = tile[x][y];
}

__global__ void transpose_padded(const float *in, float *out) {
  __shared__ float tile[TILE][TILE + 1];
  int x = threadIdx.x, left = blockIdx.x * TILE, top = blockIdx.y * TILE;
  for (int y = threadIdx.y; y < TILE; y += ROWS)
    tile[y][x] = in[(top + y) * N + left + x];
  __syncthreads();
  for (int y = threadIdx.y; y < TILE; y += ROWS)
    out[(left + y) * N + top + x] = tile[x][y];
}

int main() {
  static float in[N * N], out[N * N], wanted[N * N];
  for (int i = 0; i < N * N; i++)
    in[i] = wanted[i % N * N + i / N] = i;

  float *d_in, *d_out;
  CHECK(cudaMalloc(&d_in, sizeof in));
  CHECK(cudaMalloc(&d_out, sizeof out));
  CHECK(cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice));
  dim3 grid(N / TILE, N / TILE), block(TILE, ROWS);

  for (int repeat = 0; repeat < 3; repeat++)
    transpose_plain<<<grid, block>>>(d_in, d_out);
  wait_for_kernels();
  CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
  expect_array("plain", out, wanted, N * N);

  CHECK(cudaMemset(d_out, 0, sizeof out));
  transpose_padded<<<grid, block>>>(d_in, d_out);
  wait_for_kernels();
  CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
  expect_array("padded", out, wanted, N * N);

  CHECK(cudaFree(d_in));
  CHECK(cudaFree(d_out));
  return 0;
}
