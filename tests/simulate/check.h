// What the programs that test the simulator have in common.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#define CHECK(call)                                                                                \
  do {                                                                                             \
    cudaError_t check_status = (call);                                                             \
    if (check_status != cudaSuccess) {                                                             \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(check_status));        \
      exit(1);                                                                                     \
    }                                                                                              \
  } while (0)

inline void wait_for_kernels() {
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
}

// Prints a number, and exits unless it is exactly the one wanted.
inline void expect(const char *name, double got, double wanted) {
  printf("%s: %.16g\n", name, got);
  if (got != wanted) {
    fprintf(stderr, "%s is %.16g, not %.16g\n", name, got, wanted);
    exit(1);
  }
}

// Prints the ends and a checksum of an array, and exits unless it is exactly the one wanted.
template <typename T> void expect_array(const char *name, const T *got, const T *wanted, int n) {
  double checksum = 0;
  for (int i = 0; i < n; i++) {
    if (got[i] != wanted[i]) {
      fprintf(stderr, "%s[%d] is %.16g, not %.16g\n", name, i, double(got[i]), double(wanted[i]));
      exit(1);
    }
    checksum += double(got[i]) * (i % 7 + 1);
  }
  printf("%s: first %.16g, last %.16g, checksum %.16g\n", name, double(got[0]), double(got[n - 1]),
         checksum);
}
