// An unchecked copy to the device claims to be a copy to the host.
#include "../check.h"

int main() {
  float values[32] = {1, 2, 3}, *d_values;
  CHECK(cudaMalloc(&d_values, sizeof values));
  cudaMemcpy(d_values, values, sizeof values, cudaMemcpyDeviceToHost); // fault
  CHECK(cudaFree(d_values));
  return 0;
}
