// A program of one's own that uses the course's layers and instructions.
#include "../check.h"

#include "chapters/01_coords/coord.h"
#include "chapters/03_load_store/load_store.h"
#include "common/isa/cp_async.h"
#include "common/isa/ldmatrix.h"
#include "common/isa/mma_s8.h"

constexpr int M = 16, N = 8, K = 32;

__global__ void by_fragments(const int8_t *a, const int8_t *b, int *d) {
  const Coord at = coord_from_index(threadIdx.x, coord2(M, N));
  int sum = 0;
  for (int k = 0; k < K; k += FRAGMENT_BYTES) {
    sum = bytes_dot(load_fragment(GLOBAL, 16, &a[at.at[ROW] * K + k]),
                    load_fragment(GLOBAL, 16, &b[at.at[COL] * K + k]), sum);
  }
  d[threadIdx.x] = sum;
}

__global__ void by_tensor_cores(const int8_t *a, const int8_t *b, int *d) {
  __shared__ __align__(16) int8_t tile[M][K];
  const int lane = threadIdx.x;
  cp_async(&tile[lane / 2][lane % 2 * 16], &a[lane * 16]);
  cp_async_commit();
  cp_async_wait(0);
  __syncwarp();
  uint32_t a_words[4];
  ldmatrix_x4(a_words, &tile[lane % 16][lane / 16 * 16]);
  const uint32_t *column = (const uint32_t *)&b[lane / 4 * K];
  const uint32_t b_words[] = {column[lane % 4], column[4 + lane % 4]};
  int32_t accumulators[4] = {0};
  mma_16x8x32(accumulators, a_words, b_words);
  for (int i = 0; i < 4; i++) {
    d[(lane / 4 + i / 2 * 8) * N + lane % 4 * 2 + i % 2] = accumulators[i];
  }
}

int main() {
  int8_t *a, *b;
  int *first, *second, wanted[M * N] = {0};
  CHECK(cudaMallocManaged(&a, M * K));
  CHECK(cudaMallocManaged(&b, N * K));
  CHECK(cudaMallocManaged(&first, sizeof wanted));
  CHECK(cudaMallocManaged(&second, sizeof wanted));
  for (int i = 0; i < M * K; i++) {
    a[i] = (int8_t)(i * 37 % 251);
    b[i % (N * K)] = (int8_t)(i * 11 % 241);
  }
  for (int i = 0; i < M * N * K; i++) {
    wanted[i / K] += a[i / K / N * K + i % K] * b[i / K % N * K + i % K];
  }
  by_fragments<<<1, M * N>>>(a, b, first);
  by_tensor_cores<<<1, 32>>>(a, b, second);
  wait_for_kernels();
  expect_array("by fragments", first, wanted, M * N);
  expect_array("by tensor cores", second, wanted, M * N);
}
