// The last block to take a ticket reads partial sums that no __threadfence has published.
#include "../check.h"

__global__ void sum_in_last_block(int *partial, int *tickets, int *total) {
  partial[blockIdx.x] = blockIdx.x + 1; // fault
  if (atomicAdd(tickets, 1) == gridDim.x - 1) {
    int sum = 0;
    for (int block = 0; block < gridDim.x; block++)
      sum += partial[block]; // fault
    *total = sum;
  }
}

int main() {
  int *d_partial, *d_tickets, *d_total;
  CHECK(cudaMalloc(&d_partial, 4 * sizeof(int)));
  CHECK(cudaMalloc(&d_tickets, sizeof(int)));
  CHECK(cudaMalloc(&d_total, sizeof(int)));
  CHECK(cudaMemset(d_partial, 0, 4 * sizeof(int)));
  CHECK(cudaMemset(d_tickets, 0, sizeof(int)));
  sum_in_last_block<<<4, 1>>>(d_partial, d_tickets, d_total);
  wait_for_kernels();
  CHECK(cudaFree(d_partial));
  CHECK(cudaFree(d_tickets));
  CHECK(cudaFree(d_total));
  return 0;
}
