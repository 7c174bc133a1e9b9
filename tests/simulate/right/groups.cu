// Cooperative groups: the block, tiles of fixed and of run-time size, and their collectives.
#include "../check.h"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

constexpr int THREADS = 64;
using Row = int[THREADS];

__device__ int group_sum(cg::thread_group group, int *cells, int value) {
  cells[group.thread_rank()] = value;
  group.sync();
  int sum = 0;
  for (int i = 0; i < group.size(); i++)
    sum += cells[i];
  cg::sync(group);
  return sum;
}

__global__ void cooperate(Row *out, int tile_size) {
  __shared__ int cells[THREADS];
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  auto eight = cg::tiled_partition<8>(warp);
  cg::thread_group tile = cg::tiled_partition(block, tile_size);
  int t = block.thread_rank();

  out[0][t] = group_sum(block, cells, t);
  out[1][t] = group_sum(tile, cells + t / tile_size * tile_size, t);
  block.sync();
  out[2][t] = warp.meta_group_rank() * 100 + eight.meta_group_rank() * 10 + eight.thread_rank();
  out[3][t] = warp.shfl(t, 5);
  out[4][t] = eight.shfl_xor(t, 3);
  out[5][t] = eight.ballot(t % 8 <= t / 8);
  out[6][t] = cg::reduce(warp, t, cg::plus<int>());
  out[7][t] = cg::reduce(eight, t, cg::greater<int>());
  out[8][t] = cg::inclusive_scan(warp, t % 32);
}

void verify(const char *name, const Row got, int (*rule)(int)) {
  Row wanted;
  for (int t = 0; t < THREADS; t++)
    wanted[t] = rule(t);
  expect_array(name, got, wanted, THREADS);
}

int main() {
  Row *out;
  CHECK(cudaMallocManaged(&out, 9 * sizeof(Row)));
  cooperate<<<1, dim3(16, THREADS / 16)>>>(out, 4);
  wait_for_kernels();
  verify("sum of the block", out[0], [](int) { return THREADS * (THREADS - 1) / 2; });
  verify("sums of four", out[1], [](int t) { return t / 4 * 16 + 6; });
  verify("ranks", out[2], [](int t) { return t / 32 * 100 + t % 32 / 8 * 10 + t % 8; });
  verify("shfl", out[3], [](int t) { return t / 32 * 32 + 5; });
  verify("shfl_xor", out[4], [](int t) { return t ^ 3; });
  verify("ballot", out[5], [](int t) { return (2 << t / 8) - 1; });
  verify("reduce to the sum", out[6], [](int t) { return t / 32 * 1024 + 496; });
  verify("reduce to the greatest", out[7], [](int t) { return t | 7; });
  verify("scan", out[8], [](int t) { return t % 32 * (t % 32 + 1) / 2; });
  CHECK(cudaFree(out));
  return 0;
}
