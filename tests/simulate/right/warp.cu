// Shuffles, votes, matches and barriers, among whole warps and parts of them.
#include "../check.h"

constexpr unsigned ALL = 0xffffffff;
using Row = double[32];

template <typename T> __global__ void shuffle(Row *out, T unit, int width) {
  int lane = threadIdx.x;
  T value = lane * unit;
  out[0][lane] = __shfl_sync(ALL, value, lane + 3, width);
  out[1][lane] = __shfl_up_sync(ALL, value, 2, width);
  out[2][lane] = __shfl_down_sync(ALL, value, 3, width);
  out[3][lane] = __shfl_xor_sync(ALL, value, 5, width);
}

__global__ void vote(Row *out) {
  int lane = threadIdx.x;
  out[0][lane] = __ballot_sync(ALL, lane % 4 == 0);
  out[1][lane] = __any_sync(ALL, lane == 9) && !__any_sync(ALL, lane > 31);
  out[2][lane] = __all_sync(ALL, lane < 32) && !__all_sync(ALL, lane != 9);
  out[3][lane] = __match_any_sync(ALL, lane / 8);
  out[4][lane] = __reduce_add_sync(ALL, lane);
  int chosen;
  if (lane == 0)
    chosen = 42;
  out[5][lane] = __shfl_sync(ALL, chosen, 0);
}

__global__ void split(Row *out) {
  __shared__ int cells[32];
  int lane = threadIdx.x;
  if (lane < 8) {
    out[0][lane] = __shfl_sync(0xff, lane * 10, 7);
    out[1][lane] = __ballot_sync(0xff, lane % 2) & 0xff;
  } else {
    out[0][lane] = __reduce_add_sync(~0xffu, 1);
    cells[lane] = lane;
    __syncwarp(~0xffu);
    out[1][lane] = cells[39 - lane];
  }
}

// The block has 52 threads, so its second warp has only 20.
__global__ void whole_block(Row *out) {
  unsigned active = __activemask();
  int t = threadIdx.x;
  int count = __syncthreads_count(t % 3 == 0);
  bool all = __syncthreads_and(t < 52), all_but_one = __syncthreads_and(t != 40);
  bool one = __syncthreads_or(t == 40), none = __syncthreads_or(t > 51);
  if (t >= 20) {
    out[0][t - 20] = active;
    out[1][t - 20] = count;
    out[2][t - 20] = all * 1000 + all_but_one * 100 + one * 10 + none;
  }
}

template <typename Rule> void verify(const char *name, const Row got, Rule rule) {
  Row wanted;
  for (int lane = 0; lane < 32; lane++)
    wanted[lane] = rule(lane);
  expect_array(name, got, wanted, 32);
}

template <typename T> void test_shuffles(const char *type, Row *out, T unit, int width) {
  shuffle<<<1, 32>>>(out, unit, width);
  wait_for_kernels();
  printf("%s, width %d\n", type, width);
  verify("  index", out[0], [=](int i) { return (i / width * width + (i + 3) % width) * unit; });
  verify("  up", out[1], [=](int i) { return (i % width < 2 ? i : i - 2) * unit; });
  verify("  down", out[2], [=](int i) { return (i % width + 3 < width ? i + 3 : i) * unit; });
  verify("  xor", out[3], [=](int i) { return (i ^ 5) * unit; });
}

int main() {
  Row *out;
  CHECK(cudaMallocManaged(&out, 6 * sizeof(Row)));
  test_shuffles("int", out, -3, 32);
  test_shuffles("float", out, 0.5f, 16);
  test_shuffles("double", out, 1e9 + 0.25, 8);
  test_shuffles("long long", out, (1ll << 33) + 1, 16);

  vote<<<1, 32>>>(out);
  wait_for_kernels();
  verify("ballot", out[0], [](int) { return 0x11111111; });
  verify("any", out[1], [](int) { return 1; });
  verify("all", out[2], [](int) { return 1; });
  verify("match", out[3], [](int i) { return 0xffu << i / 8 * 8; });
  verify("reduce", out[4], [](int) { return 496; });
  verify("broadcast", out[5], [](int) { return 42; });

  split<<<1, 32>>>(out);
  wait_for_kernels();
  verify("partial shuffle and reduce", out[0], [](int i) { return i < 8 ? 70 : 24; });
  verify("partial ballot and barrier", out[1], [](int i) { return i < 8 ? 0xaa : 39 - i; });

  whole_block<<<1, 52>>>(out);
  wait_for_kernels();
  verify("active", out[0], [](int i) { return i + 20 < 32 ? ALL : 0xfffffu; });
  verify("block count", out[1], [](int) { return 18; });
  verify("block and, or", out[2], [](int) { return 1010; });
  CHECK(cudaFree(out));
  return 0;
}
