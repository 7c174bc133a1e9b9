// A kernel launches another. Compile with -rdc=true.
#include "../check.h"

__global__ void child(int *count) {
  atomicAdd(count, 1);
}

__global__ void parent(int *count) {
  child<<<1, 8>>>(count); // unsupported
}

int main() {
  int *count;
  CHECK(cudaMallocManaged(&count, sizeof(int)));
  *count = 0;
  parent<<<1, 2>>>(count);
  wait_for_kernels();
  expect("threads of the children", *count, 16);
  CHECK(cudaFree(count));
  return 0;
}
