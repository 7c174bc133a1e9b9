// Ways to declare a variable, each of which common/translate must read rightly or leave alone.
#include "../check.h"

#include <cuda_fp16.h>

struct Pair {
  int first, second;
};

struct Counter {
  int count;
  __device__ Counter() : count{7} {}
};

template <int A, int B, int C> __device__ int sum_of() {
  return A + B + C;
}

__device__ int twice(int x);
__device__ int (*chosen)(int) = twice;
__constant__ int weights[2] = {3, 5}, offset = 1;
static __device__ struct { int value; } unnamed = {11};

__device__ __noinline__ int twice(int x) {
  return 2 * x;
}

static __device__ __forceinline__ Pair pair_of(int x) {
  Pair pair;
  pair.first = x;
  pair.second = x + 1;
  return pair;
}

__device__ int count_calls() {
  static int calls;
  return ++calls;
}

__global__ void declare(int *out) {
  constexpr int ONE = 1, TWO = 2;
  __shared__ alignas(16) char bytes[1 << 4], more[(64 >> TWO)];
  volatile __shared__ int flag;
  static __shared__ Pair pairs[2];
  extern __shared__ __align__(16) float rows[][4];
  struct Local {
    int member;
  } local;
  Counter counter;
  int a, *to_a = &a, sum = sum_of<ONE, TWO, ONE>(), later;
  unsigned long long wide[2][2];
  half narrow;

  a = 2;
  local.member = *to_a;
  wide[1][1] = 9;
  narrow = 4.0f;
  flag = 6;
  *(int4 *)bytes = *(int4 *)more = make_int4(1, 2, 3, 4);
  pairs[1] = pair_of(a);
  rows[1][3] = 8;
  switch (a) {
  case 2: {
    int inner;
    inner = 10;
    later = inner;
    break;
  }
  default:
    later = 0;
  }
  auto square = [](int x) {
    int result;
    result = x * x;
    return result;
  };
  count_calls();
  const int all[] = {local.member,    counter.count,   sum,          later,
                     (int)wide[1][1], (int)narrow,     flag,         bytes[4] * more[0],
                     pairs[1].second, (int)rows[1][3], square(a),    chosen(weights[1]),
                     offset,          unnamed.value,   count_calls()};
  memcpy(out, all, sizeof all);
}

int main() {
  const int wanted[] = {2, 7, 4, 10, 9, 4, 6, 2, 3, 8, 4, 10, 1, 11, 2};
  int *out;
  CHECK(cudaMallocManaged(&out, sizeof wanted));
  declare<<<1, 1, 32>>>(out);
  wait_for_kernels();
  expect_array("values", out, wanted, 15);
}
