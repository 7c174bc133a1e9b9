// Each thread keeps a 4x4 patch of the product in registers, and moves four floats at a time.
#include "../check.h"

template <int TILE, int DEPTH>
__global__ void __launch_bounds__(TILE *TILE / 16)
    register_gemm(const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c,
                  int n) {
  __shared__ float a_tile[DEPTH * TILE];
  __shared__ float b_tile[DEPTH * TILE];
  int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
  int row = threadIdx.x / (TILE / 4) * 4, column = threadIdx.x % (TILE / 4) * 4;
  float accumulators[4][4] = {};

  for (int start = 0; start < n; start += DEPTH) {
    for (int i = threadIdx.x * 4; i < DEPTH * TILE; i += blockDim.x * 4) {
      int m = i / DEPTH, k = i % DEPTH;
      float4 four = *reinterpret_cast<const float4 *>(&a[(top + m) * n + start + k]);
      a_tile[(k + 0) * TILE + m] = four.x;
      a_tile[(k + 1) * TILE + m] = four.y;
      a_tile[(k + 2) * TILE + m] = four.z;
      a_tile[(k + 3) * TILE + m] = four.w;
      *(float4 *)&b_tile[i] = *(const float4 *)&b[(start + i / TILE) * n + left + i % TILE];
    }
    __syncthreads();
#pragma unroll 2
    for (int k = 0; k < DEPTH; k++) {
      float4 a4 = reinterpret_cast<float4 *>(a_tile)[(k * TILE + row) / 4];
      float4 b4 = reinterpret_cast<float4 *>(b_tile)[(k * TILE + column) / 4];
      float a_part[4] = {a4.x, a4.y, a4.z, a4.w}, b_part[4] = {b4.x, b4.y, b4.z, b4.w};
#pragma unroll
      for (int i = 0; i < 4; i++)
#pragma unroll
        for (int j = 0; j < 4; j++)
          accumulators[i][j] += a_part[i] * b_part[j];
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < 4; i++)
    *reinterpret_cast<float4 *>(&c[(top + row + i) * n + left + column]) =
        make_float4(accumulators[i][0], accumulators[i][1], accumulators[i][2], accumulators[i][3]);
}

constexpr int N = 64;
float a[N * N], b[N * N], c[N * N], wanted[N * N];

template <int TILE, int DEPTH> void multiply(const char *name, const float *d_a, const float *d_b) {
  float *d_c;
  CHECK(cudaMalloc(&d_c, sizeof c));
  register_gemm<TILE, DEPTH><<<dim3(N / TILE, N / TILE), TILE * TILE / 16>>>(d_a, d_b, d_c, N);
  wait_for_kernels();
  CHECK(cudaMemcpy(c, d_c, sizeof c, cudaMemcpyDeviceToHost));
  expect_array(name, c, wanted, N * N);
  CHECK(cudaFree(d_c));
}

int main() {
  for (int i = 0; i < N * N; i++) {
    a[i] = i % 11 - 4;
    b[i] = i % 13 - 5;
  }
  for (int i = 0; i < N * N; i++)
    for (int k = 0; k < N; k++)
      wanted[i] += a[i / N * N + k] * b[k * N + i % N];

  float *d_a, *d_b;
  CHECK(cudaMalloc(&d_a, sizeof a));
  CHECK(cudaMalloc(&d_b, sizeof b));
  CHECK(cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(d_b, b, sizeof b, cudaMemcpyHostToDevice));
  multiply<32, 8>("tiles of 32", d_a, d_b);
  multiply<64, 16>("tiles of 64", d_a, d_b);
  CHECK(cudaFree(d_a));
  CHECK(cudaFree(d_b));
  return 0;
}
