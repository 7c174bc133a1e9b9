// Static and dynamic shared memory together pass the default 48 KiB, and nothing checks.
#include "../check.h"

__global__ void exchange(int *values) {
  __shared__ int fixed[40 * 1024 / sizeof(int)];
  extern __shared__ int dynamic[];
  int t = threadIdx.x;
  fixed[t * 320] = t;
  dynamic[t * 128] = 2 * t;
  __syncthreads();
  values[t] = fixed[(31 - t) * 320] + dynamic[(31 - t) * 128];
}

int main() {
  int *d_values;
  cudaMalloc(&d_values, 32 * sizeof(int));
  exchange<<<1, 32, 16 * 1024>>>(d_values); // fault
  cudaDeviceSynchronize();
  cudaFree(d_values);
  return 0;
}
