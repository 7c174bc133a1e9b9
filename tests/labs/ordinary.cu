// The bug part of lab 01, rewritten in ordinary CUDA C++.
#include "common/lab/part.h"

#include <cooperative_groups.h>

template <int TILE>
__global__ void __launch_bounds__(TILE *TILE)
    multiply(const int8_t *a, const int8_t *b, int *d, Gemm sizes) {
  extern __shared__ int8_t tiles[][TILE][TILE];
  const int row = blockIdx.y * TILE + threadIdx.y, first_col = blockIdx.x * TILE;
  int sum = 0;
  for (int first = 0; first < sizes.k; first += TILE) {
    const int k = first + threadIdx.x, col = first_col + threadIdx.y;
    tiles[0][threadIdx.y][threadIdx.x] = row < sizes.m && k < sizes.k ? a[row * sizes.lda + k] : 0;
    tiles[1][threadIdx.y][threadIdx.x] = col < sizes.n && k < sizes.k ? b[col * sizes.ldb + k] : 0;
    cooperative_groups::this_thread_block().sync();
#pragma unroll
    for (int i = 0; i < TILE / 4; ++i) {
      sum = __dp4a(reinterpret_cast<int *>(tiles[0][threadIdx.y])[i],
                   reinterpret_cast<int *>(tiles[1][threadIdx.x])[i], sum);
    }
    __syncthreads();
  }
  if (row < sizes.m && first_col + (int)threadIdx.x < sizes.n) {
    atomicAdd(&d[row * sizes.ldc + first_col + threadIdx.x], sum);
  }
}

bool launch_part(const Gemm *problem) {
  const dim3 grid((problem->n + 31) / 32, (problem->m + 31) / 32), block(32, 32);
  cudaMemset2D(problem->d, problem->ldc * sizeof(int), 0, problem->n * sizeof(int), problem->m);
  multiply<32><<<grid, block, 2 * 32 * 32>>>(problem->a, problem->b, static_cast<int *>(problem->d),
                                             *problem);
  return true;
}
