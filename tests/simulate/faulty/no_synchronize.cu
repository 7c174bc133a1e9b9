// The host reads managed memory while the kernel may still be running.
#include "../check.h"

__global__ void number(int *values) {
  values[threadIdx.x] = threadIdx.x;
}

int main() {
  int *values;
  CHECK(cudaMallocManaged(&values, 32 * sizeof(int)));
  for (int i = 0; i < 32; i++)
    values[i] = 0;
  number<<<1, 32>>>(values);
  CHECK(cudaGetLastError());
  printf("%d\n", values[5]); // fault
  CHECK(cudaFree(values));
  return 0;
}
