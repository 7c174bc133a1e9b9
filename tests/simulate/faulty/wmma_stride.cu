// Rows of halves are 20 elements apart, so they are not aligned as load_matrix_sync needs.
#include "../check.h"
#include <cuda_fp16.h>
#include <mma.h>

using namespace nvcuda;

__global__ void multiply(const half *a, const half *b, float *c) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a_part;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b_part;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> accumulators;
  wmma::fill_fragment(accumulators, 0.0f);
  wmma::load_matrix_sync(a_part, a, 20); // fault
  wmma::load_matrix_sync(b_part, b, 16);
  wmma::mma_sync(accumulators, a_part, b_part, accumulators);
  wmma::store_matrix_sync(c, accumulators, 16, wmma::mem_row_major);
}

int main() {
  half *d_a, *d_b;
  float *d_c;
  CHECK(cudaMalloc(&d_a, 16 * 20 * sizeof(half)));
  CHECK(cudaMalloc(&d_b, 16 * 16 * sizeof(half)));
  CHECK(cudaMalloc(&d_c, 16 * 16 * sizeof(float)));
  CHECK(cudaMemset(d_a, 0, 16 * 20 * sizeof(half)));
  CHECK(cudaMemset(d_b, 0, 16 * 16 * sizeof(half)));
  multiply<<<1, 32>>>(d_a, d_b, d_c);
  cudaDeviceSynchronize();
  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_c);
  return 0;
}
