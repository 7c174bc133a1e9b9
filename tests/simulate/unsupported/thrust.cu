// Sums a vector with Thrust.
#include "../check.h"
#include <thrust/device_vector.h> // unsupported
#include <thrust/reduce.h>

int main() {
  thrust::device_vector<int> values(100, 3);
  expect("sum", thrust::reduce(values.begin(), values.end()), 300);
  return 0;
}
