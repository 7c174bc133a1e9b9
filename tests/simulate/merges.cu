// Patterns of neighbouring accesses to shared memory. Each kernel is one warp, and runs each of its
// instructions once. So the inspector's merged requests should be the LDS and STS in its machine
// code.
#include "check.h"

#include <initializer_list>

#define LOADS(name, Element, ...)                                                                  \
  extern "C" __global__ void name(Element *data, int n) {                                          \
    __shared__ __align__(16) Element tile[512 / sizeof(Element)];                                  \
    int x = threadIdx.x;                                                                           \
    ((uint4 *)tile)[x] = ((uint4 *)data)[x];                                                       \
    __syncthreads();                                                                               \
    Element sum = 0;                                                                               \
    __VA_ARGS__;                                                                                   \
    data[x] = sum;                                                                                 \
  }

#define STORES(name, Element, ...)                                                                 \
  extern "C" __global__ void name(Element *data, int n) {                                          \
    __shared__ Element tile[512 / sizeof(Element)];                                                \
    int x = threadIdx.x;                                                                           \
    Element value = data[x];                                                                       \
    __VA_ARGS__;                                                                                   \
    __syncthreads();                                                                               \
    data[x] = tile[n];                                                                             \
  }

#define EACH(count) for (int i = 0; i < (count); i++)

LOADS(four_floats, float, EACH(4) sum += tile[x * 4 + i])
LOADS(two_doubles, double, EACH(2) sum += tile[x * 2 + i])
LOADS(backwards, float, EACH(4) sum += tile[x * 4 + 3 - i])
LOADS(rows_of_six, float, EACH(6) sum += tile[x % 8 * 6 + i])
LOADS(padded_rows, float, EACH(8) sum += tile[x % 8 * 9 + i])
LOADS(every_other, float, sum = tile[x * 4] + tile[x * 4 + 2])
LOADS(a_column, float, EACH(4) sum += tile[i * 32 + x])
LOADS(repeated, float, EACH(4) sum += tile[x] * data[32 + i])
LOADS(bytes, char, EACH(16) sum += tile[x * 16 + i] * (i + 1))
LOADS(volatile_floats, float, EACH(4) sum += ((volatile float *)tile)[x * 4 + i])
LOADS(two_lines, float, float first = tile[x * 2]; sum = first * tile[x * 2 + 1])
LOADS(across_a_barrier, float, sum = tile[x * 2]; __syncthreads(); sum += tile[x * 2 + 1])
STORES(updates, float, EACH(4) tile[i * 32 + x] = value; __syncthreads();
       EACH(4) tile[x * 4 + i] += n)
STORES(stored_floats, float, EACH(4) tile[x * 4 + i] = value + i)
STORES(stored_shorts, short, EACH(8) tile[x * 8 + i] = value + i)
STORES(stored_bytes, char, EACH(16) tile[x * 16 + i] = value + i)

// Its neighbour leaves the tile at no multiple of 8 bytes.
extern "C" __global__ void after_three_floats(float *data, int n) {
  __shared__ float three[3], tile[128];
  int x = threadIdx.x;
  if (x < 3)
    three[x] = n;
  EACH(4) tile[x * 4 + i] = data[x] + i;
  __syncthreads();
  data[x] = three[n] + tile[n];
}

// Not for the machine code, which has one LDS that runs four times.
LOADS(rolled, float, _Pragma("unroll 1") EACH(4) sum += tile[x * 4 + i])

template <typename Element> void run(void (*kernel)(Element *, int)) {
  Element *data;
  CHECK(cudaMalloc(&data, 512));
  CHECK(cudaMemset(data, 0, 512));
  kernel<<<1, 32>>>(data, 1);
  wait_for_kernels();
  CHECK(cudaFree(data));
}

int main() {
  for (auto kernel : {four_floats, backwards, rows_of_six, padded_rows, every_other, a_column,
                      repeated, volatile_floats, two_lines, across_a_barrier, updates,
                      stored_floats, after_three_floats, rolled})
    run(kernel);
  run(two_doubles);
  run(bytes);
  run(stored_shorts);
  run(stored_bytes);
  return 0;
}
