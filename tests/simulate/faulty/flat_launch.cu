// The kernel counts rows along y, but the launch has only x. So every block takes the same row.
#include "../check.h"

__global__ void number(int *cells) {
  cells[blockIdx.y * 32 + threadIdx.x] = blockIdx.x; // fault
}

int main() {
  int *d_cells;
  CHECK(cudaMalloc(&d_cells, 4 * 32 * sizeof(int)));
  number<<<4, 32>>>(d_cells);
  wait_for_kernels();
}
