// A kernel's printf appears a warp's line at a time, and only once the host has synchronized.
#include "../check.h"
#include <cassert>

__global__ void greet(int *total) {
  int t = threadIdx.x;
  assert(t < 4);
  printf("Hello from thread %d of %u\n", t, blockDim.x);
  printf("%s %d: half is %.1f, shifted is %#llx\n", "Thread", t, t / 2.0f, (t + 1ull) << 32);
  atomicAdd(total, t);
}

int main() {
  int *total;
  CHECK(cudaMallocManaged(&total, sizeof(int)));
  *total = 0;
  printf("Before the launch\n");
  greet<<<1, 4>>>(total);
  printf("After the launch\n");
  wait_for_kernels();
  expect("Sum of the thread numbers", *total, 6);
  CHECK(cudaFree(total));
  return 0;
}
