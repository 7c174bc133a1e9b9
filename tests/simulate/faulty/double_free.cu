// A buffer is freed under each of its two names, the second time unchecked.
#include "../check.h"

int main() {
  float *d_values;
  CHECK(cudaMalloc(&d_values, 32 * sizeof(float)));
  float *d_result = d_values;
  CHECK(cudaFree(d_values));
  cudaFree(d_result); // fault
  return 0;
}
