// Blocks pass data to each other behind fences: to the last one to finish, and under a lock.
#include "../check.h"

constexpr int BLOCKS = 8, THREADS = 64, N = BLOCKS * THREADS;

__device__ unsigned tickets = 0;
__device__ int lock = 0;

__device__ int block_sum(int value) {
  __shared__ int cells[THREADS];
  cells[threadIdx.x] = value;
  for (int stride = THREADS / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (threadIdx.x < stride)
      cells[threadIdx.x] += cells[threadIdx.x + stride];
  }
  return threadIdx.x == 0 ? cells[0] : 0;
}

__global__ void sum_in_last_block(const int *in, int *partial, int *total) {
  __shared__ bool is_last;
  int sum = block_sum(in[blockIdx.x * THREADS + threadIdx.x]);
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = sum;
    __threadfence();
    is_last = atomicAdd(&tickets, 1) == gridDim.x - 1;
    __threadfence();
  }
  __syncthreads();
  if (is_last) {
    sum = block_sum(threadIdx.x < gridDim.x ? partial[threadIdx.x] : 0);
    if (threadIdx.x == 0)
      *total = sum;
  }
}

__global__ void sum_under_lock(const int *in, int *total) {
  int sum = block_sum(in[blockIdx.x * THREADS + threadIdx.x]);
  if (threadIdx.x == 0) {
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
    __threadfence();
    *total += sum;
    __threadfence();
    atomicExch(&lock, 0);
  }
}

int main() {
  int in[N], total, wanted = 0;
  for (int i = 0; i < N; i++)
    wanted += in[i] = i * 7 % 101;
  int *d_in, *d_partial, *d_total;
  CHECK(cudaMalloc(&d_in, sizeof in));
  CHECK(cudaMalloc(&d_partial, BLOCKS * sizeof(int)));
  CHECK(cudaMalloc(&d_total, sizeof(int)));
  CHECK(cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice));

  sum_in_last_block<<<BLOCKS, THREADS>>>(d_in, d_partial, d_total);
  wait_for_kernels();
  CHECK(cudaMemcpy(&total, d_total, sizeof(int), cudaMemcpyDeviceToHost));
  expect("last block", total, wanted);

  CHECK(cudaMemset(d_total, 0, sizeof(int)));
  sum_under_lock<<<BLOCKS, THREADS>>>(d_in, d_total);
  wait_for_kernels();
  CHECK(cudaMemcpy(&total, d_total, sizeof(int), cudaMemcpyDeviceToHost));
  expect("lock", total, wanted);

  CHECK(cudaFree(d_in));
  CHECK(cudaFree(d_partial));
  CHECK(cudaFree(d_total));
  return 0;
}
