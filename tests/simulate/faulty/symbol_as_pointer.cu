// The host hands a __device__ array to a kernel, but has only its own stand-in for it.
#include "../check.h"

__device__ int table[32];

__global__ void number(int *values) {
  values[threadIdx.x] = threadIdx.x;
}

int main() {
  number<<<1, 32>>>(table); // fault
  cudaDeviceSynchronize();
}
