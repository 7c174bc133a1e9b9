// A kernel takes a variable of the host's by reference.
#include "../check.h"

__global__ void answer(int &result) {
  result = 42; // fault
}

int main() {
  int result = 0;
  answer<<<1, 1>>>(result);
  cudaDeviceSynchronize();
}
