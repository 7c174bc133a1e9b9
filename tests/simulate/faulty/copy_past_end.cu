// An allocation's size lacks sizeof, so the unchecked copy into it is too long.
#include "../check.h"

int main() {
  float values[256] = {1, 2, 3}, *d_values;
  CHECK(cudaMalloc(&d_values, 256));
  cudaMemcpy(d_values, values, sizeof values, cudaMemcpyHostToDevice); // fault
  CHECK(cudaFree(d_values));
  return 0;
}
