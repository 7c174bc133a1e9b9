// Two streams each square a vector; an event makes one wait for the other before it adds them.
#include "../check.h"

constexpr int N = 512;
constexpr size_t BYTES = N * sizeof(int);

__global__ void square(int *values) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] *= values[i];
}

__global__ void add_to(int *sums, const int *values) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  sums[i] += values[i];
}

int main() {
  int *in, *out, *d_values[2], wanted[N];
  CHECK(cudaMallocHost(&in, 2 * BYTES));
  CHECK(cudaMallocHost(&out, BYTES));
  for (int i = 0; i < 2 * N; i++)
    in[i] = i % 100;
  for (int i = 0; i < N; i++)
    wanted[i] = in[i] * in[i] + in[N + i] * in[N + i];

  cudaStream_t streams[2];
  cudaEvent_t start, squared, stop;
  CHECK(cudaStreamCreate(&streams[0]));
  CHECK(cudaStreamCreateWithFlags(&streams[1], cudaStreamNonBlocking));
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  CHECK(cudaEventCreateWithFlags(&squared, cudaEventDisableTiming));

  CHECK(cudaEventRecord(start, streams[0]));
  for (int s = 0; s < 2; s++) {
    CHECK(cudaMalloc(&d_values[s], BYTES));
    CHECK(cudaMemcpyAsync(d_values[s], in + s * N, BYTES, cudaMemcpyHostToDevice, streams[s]));
    square<<<N / 128, 128, 0, streams[s]>>>(d_values[s]);
    CHECK(cudaGetLastError());
  }
  CHECK(cudaEventRecord(squared, streams[1]));
  CHECK(cudaStreamWaitEvent(streams[0], squared, 0));
  add_to<<<N / 128, 128, 0, streams[0]>>>(d_values[0], d_values[1]);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpyAsync(out, d_values[0], BYTES, cudaMemcpyDeviceToHost, streams[0]));
  CHECK(cudaEventRecord(stop, streams[0]));
  CHECK(cudaEventSynchronize(stop));
  expect_array("sums of squares", out, wanted, N);

  float milliseconds = -1;
  CHECK(cudaEventQuery(stop));
  CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
  for (int s = 0; s < 2; s++) {
    CHECK(cudaStreamSynchronize(streams[s]));
    CHECK(cudaStreamDestroy(streams[s]));
    CHECK(cudaFree(d_values[s]));
  }
  CHECK(cudaEventDestroy(start));
  CHECK(cudaEventDestroy(squared));
  CHECK(cudaEventDestroy(stop));
  CHECK(cudaFreeHost(in));
  CHECK(cudaFreeHost(out));
  return milliseconds >= 0 ? 0 : 1;
}
