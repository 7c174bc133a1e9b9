// The usual four steps of an SGEMM, as they are usually written. `make compare` sets the
// inspector's counts for them beside Nsight Compute's.
#include "check.h"

constexpr int N = 128;

__global__ void naive(const float *a, const float *b, float *c, int n) {
  int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < n; k++)
    sum += a[row * n + k] * b[k * n + col];
  c[row * n + col] = sum;
}

__global__ void tiled(const float *a, const float *b, float *c, int n) {
  __shared__ float a_tile[16][16], b_tile[16][16];
  int y = threadIdx.y, x = threadIdx.x, row = blockIdx.y * 16 + y, col = blockIdx.x * 16 + x;
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + col];
    __syncthreads();
    for (int k = 0; k < 16; k++)
      sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  c[row * n + col] = sum;
}

constexpr int TILE = 64, DEPTH = 8, PATCH = 4, THREADS = TILE * TILE / (PATCH * PATCH);

__global__ void register_tiled(const float *a, const float *b, float *c, int n) {
  __shared__ float a_tile[TILE][DEPTH], b_tile[DEPTH][TILE];
  int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
  int row = threadIdx.x / (TILE / PATCH) * PATCH, col = threadIdx.x % (TILE / PATCH) * PATCH;
  float sums[PATCH][PATCH] = {};
  for (int start = 0; start < n; start += DEPTH) {
    for (int round = 0; round < TILE * DEPTH / THREADS; round++) {
      int i = round * THREADS + threadIdx.x;
      a_tile[i / DEPTH][i % DEPTH] = a[(top + i / DEPTH) * n + start + i % DEPTH];
      b_tile[i / TILE][i % TILE] = b[(start + i / TILE) * n + left + i % TILE];
    }
    __syncthreads();
    for (int k = 0; k < DEPTH; k++)
      for (int i = 0; i < PATCH; i++)
        for (int j = 0; j < PATCH; j++)
          sums[i][j] += a_tile[row + i][k] * b_tile[k][col + j];
    __syncthreads();
  }
  for (int i = 0; i < PATCH; i++)
    for (int j = 0; j < PATCH; j++)
      c[(top + row + i) * n + left + col + j] = sums[i][j];
}

__device__ float4 load4(const float *from) {
  return *reinterpret_cast<const float4 *>(from);
}

// It transposes A's tile, so that a thread's values of A lie side by side too.
__global__ void vectorized(const float *a, const float *b, float *c, int n) {
  __shared__ float a_tile[2 * DEPTH][TILE], b_tile[2 * DEPTH][TILE];
  int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
  int row = threadIdx.x / (TILE / PATCH) * PATCH, col = threadIdx.x % (TILE / PATCH) * PATCH;
  int a_row = threadIdx.x / 4, a_k = threadIdx.x % 4 * 4, b_k = threadIdx.x / (TILE / 4);
  float sums[PATCH][PATCH] = {};
  for (int start = 0; start < n; start += 2 * DEPTH) {
    float4 of_a = load4(&a[(top + a_row) * n + start + a_k]);
    float4 of_b = load4(&b[(start + b_k) * n + left + col]);
    a_tile[a_k + 0][a_row] = of_a.x;
    a_tile[a_k + 1][a_row] = of_a.y;
    a_tile[a_k + 2][a_row] = of_a.z;
    a_tile[a_k + 3][a_row] = of_a.w;
    *reinterpret_cast<float4 *>(&b_tile[b_k][col]) = of_b;
    __syncthreads();
    for (int k = 0; k < 2 * DEPTH; k++) {
      float a_part[PATCH], b_part[PATCH];
      for (int i = 0; i < PATCH; i++) {
        a_part[i] = a_tile[k][row + i];
        b_part[i] = b_tile[k][col + i];
      }
      for (int i = 0; i < PATCH; i++)
        for (int j = 0; j < PATCH; j++)
          sums[i][j] += a_part[i] * b_part[j];
    }
    __syncthreads();
  }
  for (int i = 0; i < PATCH; i++)
    *reinterpret_cast<float4 *>(&c[(top + row + i) * n + left + col]) =
        make_float4(sums[i][0], sums[i][1], sums[i][2], sums[i][3]);
}

float a[N * N], b[N * N], c[N * N], wanted[N * N];

void check_product(const char *name, float *d_c) {
  wait_for_kernels();
  CHECK(cudaMemcpy(c, d_c, sizeof c, cudaMemcpyDeviceToHost));
  expect_array(name, c, wanted, N * N);
  CHECK(cudaMemset(d_c, 0, sizeof c));
}

int main() {
  for (int i = 0; i < N * N; i++) {
    a[i] = i % 11 - 4;
    b[i] = i % 13 - 5;
  }
  for (int i = 0; i < N * N; i++)
    for (int k = 0; k < N; k++)
      wanted[i] += a[i / N * N + k] * b[k * N + i % N];

  float *d_a, *d_b, *d_c;
  CHECK(cudaMalloc(&d_a, sizeof a));
  CHECK(cudaMalloc(&d_b, sizeof b));
  CHECK(cudaMalloc(&d_c, sizeof c));
  CHECK(cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(d_b, b, sizeof b, cudaMemcpyHostToDevice));
  naive<<<dim3(N / 32, N / 8), dim3(32, 8)>>>(d_a, d_b, d_c, N);
  check_product("naive", d_c);
  tiled<<<dim3(N / 16, N / 16), dim3(16, 16)>>>(d_a, d_b, d_c, N);
  check_product("tiled", d_c);
  register_tiled<<<dim3(N / TILE, N / TILE), THREADS>>>(d_a, d_b, d_c, N);
  check_product("register_tiled", d_c);
  vectorized<<<dim3(N / TILE, N / TILE), THREADS>>>(d_a, d_b, d_c, N);
  check_product("vectorized", d_c);
  CHECK(cudaFree(d_a));
  CHECK(cudaFree(d_b));
  CHECK(cudaFree(d_c));
  return 0;
}
