// Every atomic function on every type, in ways whose outcome does not depend on the order.
#include "../check.h"

constexpr int THREADS = 128;

template <typename T> struct Integers {
  T sum = 0, least = 1000, most = 0, all = 0xfff, any = 0, odd = 0;
  T swapped = 0, swapped_out = 0, claimed = 0, winners = 0;
};

template <typename T> __global__ void on_integers(Integers<T> *cells, T unit) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  T value = (i + 1) * unit;
  atomicAdd(&cells->sum, value);
  atomicMin(&cells->least, value);
  atomicMax(&cells->most, value);
  atomicAnd(&cells->all, ~(T(1) << i % 8));
  atomicOr(&cells->any, T(1) << i % 10);
  atomicXor(&cells->odd, T(i + 1));
  atomicAdd(&cells->swapped_out, atomicExch(&cells->swapped, value));
  if (atomicCAS(&cells->claimed, T(0), value) == 0)
    atomicAdd(&cells->winners, T(1));
}

template <typename T> void test_integers(const char *type, T unit, T least, T most) {
  Integers<T> cells, *d_cells;
  CHECK(cudaMalloc(&d_cells, sizeof cells));
  CHECK(cudaMemcpy(d_cells, &cells, sizeof cells, cudaMemcpyHostToDevice));
  on_integers<<<2, THREADS / 2>>>(d_cells, unit);
  wait_for_kernels();
  CHECK(cudaMemcpy(&cells, d_cells, sizeof cells, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d_cells));
  T sum = THREADS * (THREADS + 1) / 2 * unit;
  puts(type);
  expect("  add", cells.sum, sum);
  expect("  min", cells.least, least);
  expect("  max", cells.most, most);
  expect("  and", cells.all, 0xf00);
  expect("  or", cells.any, 0x3ff);
  expect("  xor", cells.odd, THREADS);
  expect("  exch", cells.swapped + cells.swapped_out, sum);
  expect("  cas", cells.winners, 1);
}

struct Others {
  int int_left = 0, flag = 0;
  unsigned unsigned_left = 1000, up = 0, down = 0;
  float float_sum = 0, swapped = 0, swapped_out = 0, largest = 0;
  double double_sum = 0;
};

__device__ void atomic_max(float *address, float value) {
  int *bits = reinterpret_cast<int *>(address);
  int seen = *bits, guess;
  do {
    guess = seen;
    seen = atomicCAS(bits, guess, __float_as_int(fmaxf(value, __int_as_float(guess))));
  } while (seen != guess);
}

__global__ void on_others(Others *cells) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicSub(&cells->int_left, 3);
  atomicSub(&cells->unsigned_left, 2u);
  atomicInc(&cells->up, 9);
  atomicDec(&cells->down, 9);
  atomicAdd(&cells->float_sum, 0.25f * i);
  atomicAdd(&cells->double_sum, 1e9 + i);
  atomicAdd(&cells->swapped_out, atomicExch(&cells->swapped, 0.5f * i));
  atomic_max(&cells->largest, 0.5f * (i * 5 % THREADS));
  if (i % 3 == 0)
    cells->flag = 1;
}

int main() {
  test_integers<int>("int", -2, -2 * THREADS, 0);
  test_integers<unsigned>("unsigned", 3, 3, 3 * THREADS);
  test_integers<unsigned long long>("unsigned long long", 1ull << 32, 1000, THREADS * (1ull << 32));

  Others cells, *d_cells;
  CHECK(cudaMalloc(&d_cells, sizeof cells));
  CHECK(cudaMemcpy(d_cells, &cells, sizeof cells, cudaMemcpyHostToDevice));
  on_others<<<2, THREADS / 2>>>(d_cells);
  wait_for_kernels();
  CHECK(cudaMemcpy(&cells, d_cells, sizeof cells, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d_cells));
  int sum = THREADS * (THREADS - 1) / 2;
  expect("sub of int", cells.int_left, -3 * THREADS);
  expect("sub of unsigned", cells.unsigned_left, 1000 - 2 * THREADS);
  expect("inc", cells.up, THREADS % 10);
  expect("dec", cells.down, 10 - THREADS % 10);
  expect("add of float", cells.float_sum, 0.25 * sum);
  expect("add of double", cells.double_sum, 1e9 * THREADS + sum);
  expect("exch of float", cells.swapped + cells.swapped_out, 0.5 * sum);
  expect("max of float", cells.largest, 0.5 * (THREADS - 1));
  expect("flag", cells.flag, 1);
  return 0;
}
