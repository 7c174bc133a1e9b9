// Counts bytes with atomics, straight into global memory and by way of shared memory.
#include "../check.h"

constexpr int N = 5000, BINS = 64;

__global__ void count_in_global(const unsigned char *bytes, unsigned *bins) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < N)
    atomicAdd(&bins[bytes[i] % BINS], 1);
}

__global__ void count_in_shared(const unsigned char *bytes, unsigned *bins) {
  __shared__ unsigned block_bins[BINS];
  if (threadIdx.x < BINS)
    block_bins[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x)
    atomicAdd(&block_bins[bytes[i] % BINS], 1);
  __syncthreads();
  if (threadIdx.x < BINS)
    atomicAdd(&bins[threadIdx.x], block_bins[threadIdx.x]);
}

int main() {
  unsigned char bytes[N], *d_bytes;
  unsigned bins[BINS], wanted[BINS] = {}, *d_bins;
  for (int i = 0; i < N; i++) {
    bytes[i] = i * i % 251;
    wanted[bytes[i] % BINS]++;
  }
  CHECK(cudaMalloc(&d_bytes, sizeof bytes));
  CHECK(cudaMalloc(&d_bins, sizeof bins));
  CHECK(cudaMemcpy(d_bytes, bytes, sizeof bytes, cudaMemcpyHostToDevice));

  CHECK(cudaMemset(d_bins, 0, sizeof bins));
  count_in_global<<<(N + 127) / 128, 128>>>(d_bytes, d_bins);
  wait_for_kernels();
  CHECK(cudaMemcpy(bins, d_bins, sizeof bins, cudaMemcpyDeviceToHost));
  expect_array("global", bins, wanted, BINS);

  CHECK(cudaMemset(d_bins, 0, sizeof bins));
  count_in_shared<<<4, 128>>>(d_bytes, d_bins);
  wait_for_kernels();
  CHECK(cudaMemcpy(bins, d_bins, sizeof bins, cudaMemcpyDeviceToHost));
  expect_array("shared", bins, wanted, BINS);

  CHECK(cudaFree(d_bytes));
  CHECK(cudaFree(d_bins));
  return 0;
}
