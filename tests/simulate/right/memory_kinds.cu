// One kernel on managed, pinned, mapped, pitched and stream-ordered memory.
#include "../check.h"
#include <cstring>

constexpr int WIDTH = 25, HEIGHT = 6, N = WIDTH * HEIGHT;
constexpr size_t ROW_BYTES = WIDTH * sizeof(int), BYTES = N * sizeof(int);

__global__ void triple(int *matrix, size_t pitch) {
  int *row = (int *)((char *)matrix + blockIdx.x * pitch);
  row[threadIdx.x] *= 3;
}

int main() {
  int in[N], out[N], wanted[N];
  for (int i = 0; i < N; i++) {
    in[i] = i - 20;
    wanted[i] = 3 * in[i];
  }

  int *managed;
  CHECK(cudaMallocManaged(&managed, BYTES));
  memcpy(managed, in, BYTES);
  triple<<<HEIGHT, WIDTH>>>(managed, ROW_BYTES);
  wait_for_kernels();
  expect_array("managed", managed, wanted, N);
  CHECK(cudaFree(managed));

  int *mapped, *d_mapped;
  CHECK(cudaHostAlloc(&mapped, BYTES, cudaHostAllocMapped));
  CHECK(cudaHostGetDevicePointer(&d_mapped, mapped, 0));
  memcpy(mapped, in, BYTES);
  triple<<<HEIGHT, WIDTH>>>(d_mapped, ROW_BYTES);
  wait_for_kernels();
  expect_array("mapped", mapped, wanted, N);
  CHECK(cudaFreeHost(mapped));

  int *d_pitched;
  size_t pitch;
  CHECK(cudaMallocPitch(&d_pitched, &pitch, ROW_BYTES, HEIGHT));
  CHECK(cudaMemcpy2D(d_pitched, pitch, in, ROW_BYTES, ROW_BYTES, HEIGHT, cudaMemcpyHostToDevice));
  triple<<<HEIGHT, WIDTH>>>(d_pitched, pitch);
  wait_for_kernels();
  CHECK(cudaMemcpy2D(out, ROW_BYTES, d_pitched, pitch, ROW_BYTES, HEIGHT, cudaMemcpyDeviceToHost));
  expect_array("pitched", out, wanted, N);
  CHECK(cudaFree(d_pitched));

  int *pinned, *d_ordered, *d_copy;
  CHECK(cudaMallocHost(&pinned, BYTES));
  CHECK(cudaMalloc(&d_copy, BYTES));
  CHECK(cudaMallocAsync(&d_ordered, BYTES, 0));
  memcpy(pinned, in, BYTES);
  CHECK(cudaMemcpyAsync(d_ordered, pinned, BYTES, cudaMemcpyHostToDevice));
  triple<<<HEIGHT, WIDTH>>>(d_ordered, ROW_BYTES);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(d_copy, d_ordered, BYTES, cudaMemcpyDeviceToDevice));
  CHECK(cudaFreeAsync(d_ordered, 0));
  CHECK(cudaMemcpy(pinned, d_copy, BYTES, cudaMemcpyDefault));
  expect_array("pinned and stream-ordered", pinned, wanted, N);
  CHECK(cudaFreeHost(pinned));

  CHECK(cudaMemset(d_copy + WIDTH, 1, ROW_BYTES));
  CHECK(cudaMemcpy(out, d_copy, BYTES, cudaMemcpyDeviceToHost));
  for (int i = WIDTH; i < 2 * WIDTH; i++)
    wanted[i] = 0x01010101;
  expect_array("one row set", out, wanted, N);
  CHECK(cudaFree(d_copy));
  CHECK(cudaFree(nullptr));
  return 0;
}
