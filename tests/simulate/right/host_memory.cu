// A managed object by reference, registered memory, and a host that works beside the kernel.
#include "../check.h"

struct Totals {
  int by_kernel[32], by_host;
};

__global__ void add_up(Totals &totals, const int (&step)[1], int *registered) {
  // The lanes beyond this block of 8 take no part, and their 0 does no harm to a sum.
  int sum = registered[threadIdx.x] * step[0];
  for (int gap = 16; gap > 0; gap /= 2) {
    sum += __shfl_down_sync(0xFFFFFFFF, sum, gap);
  }
  totals.by_kernel[threadIdx.x] = sum;
}

int main() {
  alignas(4096) static int values[1024] = {1, 2, 3, 4, 5, 6, 7, 8};
  int *mapped, (*step)[1];
  Totals *totals;
  CHECK(cudaMallocManaged(&totals, sizeof *totals));
  CHECK(cudaMallocManaged(&step, sizeof *step));
  CHECK(cudaHostRegister(values, sizeof values, cudaHostRegisterMapped));
  CHECK(cudaHostGetDevicePointer(&mapped, values, 0));
  (*step)[0] = 3;
  add_up<<<1, 8>>>(*totals, *step, mapped);
  totals->by_host = 5;
  wait_for_kernels();
  CHECK(cudaHostUnregister(values));
  expect("by the kernel", totals->by_kernel[0], 108);
  expect("by the host", totals->by_host, 5);
}
