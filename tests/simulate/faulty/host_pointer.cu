// A kernel is given memory from malloc.
#include "../check.h"

__global__ void number(int *values) {
  values[threadIdx.x] = threadIdx.x; // fault
}

int main() {
  int *values = (int *)malloc(32 * sizeof(int));
  number<<<1, 32>>>(values);
  cudaDeviceSynchronize();
  free(values);
  return 0;
}
