// A convolution whose data lives in __constant__, __device__ and __managed__ variables.
#include "../check.h"

constexpr int N = 200, RADIUS = 2, TAPS = 2 * RADIUS + 1;

__constant__ float weights[TAPS];
__constant__ float bias = 0.5f;
__device__ float samples[N];
__device__ float filtered[N];
__device__ int outputs = 1000;
__managed__ int taps_skipped;

__global__ void convolve() {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= N)
    return;
  float sum = bias;
  for (int tap = 0; tap < TAPS; tap++) {
    int j = i + tap - RADIUS;
    if (j >= 0 && j < N)
      sum += weights[tap] * samples[j];
    else
      atomicAdd(&taps_skipped, 1);
  }
  filtered[i] = sum;
  atomicAdd(&outputs, 1);
}

int main() {
  float host_weights[TAPS] = {1, -2, 4, 0.5f, 3}, in[N], out[N], wanted[N];
  for (int i = 0; i < N; i++)
    in[i] = i * i % 17;
  for (int i = 0; i < N; i++) {
    wanted[i] = 0.5f;
    for (int j = i - RADIUS; j <= i + RADIUS; j++)
      if (j >= 0 && j < N)
        wanted[i] += host_weights[j - i + RADIUS] * in[j];
  }

  CHECK(cudaMemcpyToSymbol(weights, host_weights, 2 * sizeof(float)));
  CHECK(cudaMemcpyToSymbol(weights, host_weights + 2, 3 * sizeof(float), 2 * sizeof(float)));
  float *d_samples;
  CHECK(cudaGetSymbolAddress((void **)&d_samples, samples));
  CHECK(cudaMemcpy(d_samples, in, sizeof in, cudaMemcpyHostToDevice));
  taps_skipped = 100;
  convolve<<<(N + 63) / 64, 64>>>();
  wait_for_kernels();

  int host_outputs;
  CHECK(cudaMemcpyFromSymbol(out, filtered, sizeof out));
  CHECK(cudaMemcpyFromSymbol(&host_outputs, outputs, sizeof(int), 0, cudaMemcpyDeviceToHost));
  expect_array("filtered", out, wanted, N);
  expect("outputs", host_outputs, 1000 + N);
  expect("taps skipped", taps_skipped, 106);
  return 0;
}
