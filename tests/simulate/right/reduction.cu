// Sums in two passes, through dynamic shared memory declared in a template and at file scope.
#include "../check.h"

template <typename T> __global__ void sum_by_tree(const T *in, T *out, int n) {
  extern __shared__ __align__(8) unsigned char storage[];
  T *cells = reinterpret_cast<T *>(storage);
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  cells[t] = i < n ? in[i] : 0;
  __syncthreads();
  for (int stride = blockDim.x / 2; stride > 0; stride >>= 1) {
    if (t < stride)
      cells[t] += cells[t + stride];
    __syncthreads();
  }
  if (t == 0)
    out[blockIdx.x] = cells[0];
}

extern __shared__ float warp_sums[];

__device__ float warp_sum(float value) {
  for (int distance = warpSize / 2; distance > 0; distance /= 2)
    value += __shfl_down_sync(0xffffffff, value, distance);
  return value;
}

__global__ void sum_by_shuffles(const float *in, float *out, int n) {
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  float sum = warp_sum(i < n ? in[i] : 0);
  if (t % 32 == 0)
    warp_sums[t / 32] = sum;
  __syncthreads();
  if (t < 32)
    sum = warp_sum(t < blockDim.x / 32 ? warp_sums[t] : 0);
  if (t == 0)
    out[blockIdx.x] = sum;
}

constexpr int N = 3000, THREADS = 128, BLOCKS = (N + THREADS - 1) / THREADS;

template <typename T>
void reduce(const char *name, void (*kernel)(const T *, T *, int), int cells) {
  T in[N], total, wanted = 0;
  for (int i = 0; i < N; i++)
    wanted += in[i] = T(i % 37) / 2;

  T *d_in, *d_partial, *d_total;
  CHECK(cudaMalloc(&d_in, sizeof in));
  CHECK(cudaMalloc(&d_partial, BLOCKS * sizeof(T)));
  CHECK(cudaMalloc(&d_total, sizeof(T)));
  CHECK(cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice));
  kernel<<<BLOCKS, THREADS, cells * sizeof(T)>>>(d_in, d_partial, N);
  kernel<<<1, THREADS, cells * sizeof(T)>>>(d_partial, d_total, BLOCKS);
  wait_for_kernels();
  CHECK(cudaMemcpy(&total, d_total, sizeof(T), cudaMemcpyDeviceToHost));
  expect(name, total, wanted);
  CHECK(cudaFree(d_in));
  CHECK(cudaFree(d_partial));
  CHECK(cudaFree(d_total));
}

int main() {
  reduce<int>("tree of int", sum_by_tree<int>, THREADS);
  reduce<double>("tree of double", sum_by_tree<double>, THREADS);
  reduce<float>("shuffles", sum_by_shuffles, THREADS / 32);
  return 0;
}
