// A dot product of four bytes, written in PTX.
#include "../check.h"

__global__ void dot(int a, int b, int *result) {
  int sum;
  asm("dp4a.s32.s32 %0, %1, %2, %3;" : "=r"(sum) : "r"(a), "r"(b), "r"(0)); // unsupported
  *result = sum;
}

int main() {
  int *result;
  CHECK(cudaMallocManaged(&result, sizeof(int)));
  dot<<<1, 1>>>(0x01020304, 0x05060708, result);
  wait_for_kernels();
  expect("dot product", *result, 70);
  CHECK(cudaFree(result));
  return 0;
}
