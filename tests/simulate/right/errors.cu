// Errors that a program can recover from, the limits of an H100, and how to raise one of them.
#include "../check.h"

constexpr int SHARED_BYTES = 100 * 1024, CELLS = SHARED_BYTES / sizeof(int);

__global__ void sum_backwards(int *total) {
  extern __shared__ int cells[];
  for (int i = threadIdx.x; i < CELLS; i += blockDim.x)
    cells[i] = i;
  __syncthreads();
  int sum = 0;
  for (int i = threadIdx.x; i < CELLS; i += blockDim.x)
    sum += cells[CELLS - 1 - i];
  atomicAdd(total, sum);
}

void expect_error(const char *name, cudaError_t got, cudaError_t wanted) {
  printf("%s: %d, %s, %s\n", name, int(got), cudaGetErrorName(got), cudaGetErrorString(got));
  if (got != wanted)
    exit(1);
}

void expect_attribute(const char *name, cudaDeviceAttr attribute, int wanted) {
  int value;
  CHECK(cudaDeviceGetAttribute(&value, attribute, 0));
  expect(name, value, wanted);
}

int main() {
  void *petabyte;
  expect_error("cudaMalloc", cudaMalloc(&petabyte, size_t(1) << 50), cudaErrorMemoryAllocation);
  expect_error("peek", cudaPeekAtLastError(), cudaErrorMemoryAllocation);
  expect_error("get", cudaGetLastError(), cudaErrorMemoryAllocation);
  expect_error("get again", cudaGetLastError(), cudaSuccess);
  expect_error("device 99", cudaSetDevice(99), cudaErrorInvalidDevice);
  expect_error("device 0", cudaSetDevice(0), cudaSuccess);
  expect_error("get", cudaGetLastError(), cudaErrorInvalidDevice);

  int device;
  cudaDeviceProp properties;
  CHECK(cudaGetDevice(&device));
  CHECK(cudaGetDeviceProperties(&properties, device));
  expect("major", properties.major, 9);
  expect("minor", properties.minor, 0);
  expect("warpSize", properties.warpSize, 32);
  expect("maxThreadsPerBlock", properties.maxThreadsPerBlock, 1024);
  expect("maxThreadsDim[2]", properties.maxThreadsDim[2], 64);
  expect("maxGridSize[1]", properties.maxGridSize[1], 65535);
  expect("regsPerBlock", properties.regsPerBlock, 65536);
  expect("totalConstMem", properties.totalConstMem, 65536);
  expect("sharedMemPerBlock", properties.sharedMemPerBlock, 48 * 1024);
  expect("sharedMemPerBlockOptin", properties.sharedMemPerBlockOptin, 227 * 1024);
  expect_attribute("warp size", cudaDevAttrWarpSize, 32);
  expect_attribute("compute capability", cudaDevAttrComputeCapabilityMajor, 9);
  expect_attribute("threads per SM", cudaDevAttrMaxThreadsPerMultiProcessor, 2048);
  expect_attribute("shared memory on request", cudaDevAttrMaxSharedMemoryPerBlockOptin, 227 * 1024);

  int *total;
  CHECK(cudaMallocManaged(&total, sizeof(int)));
  *total = 0;
  CHECK(cudaFuncSetAttribute(sum_backwards, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             SHARED_BYTES));
  sum_backwards<<<1, 256, SHARED_BYTES>>>(total);
  wait_for_kernels();
  expect("sum of 100 KiB", *total, CELLS / 2 * (CELLS - 1));
  CHECK(cudaFree(total));
  return 0;
}
