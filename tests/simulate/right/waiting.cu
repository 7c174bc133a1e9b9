// One warp waits for another's flag; and tiles wider than a warp reduce by themselves.
#include "../check.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

__device__ int message, flags[2];

// Each warp in turn is the one that waits, whichever the simulator runs first.
__global__ void relay(int *out) {
  if (threadIdx.x == 0) {
    message = 20;
    __threadfence();
    atomicExch(&flags[0], 1);
    while (atomicAdd(&flags[1], 0) == 0) {
    }
    __threadfence();
    *out = message;
  } else if (threadIdx.x == 32) {
    while (atomicAdd(&flags[0], 0) == 0) {
    }
    __threadfence();
    message += 22;
    __threadfence();
    atomicExch(&flags[1], 1);
  }
}

__global__ void sum_tiles(int *sums) {
  const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
  const int sum = cg::reduce(tile, (int)threadIdx.x, cg::plus<int>());
  tile.sync();
  if (tile.thread_rank() == 0) {
    sums[tile.meta_group_rank()] = sum;
  }
}

int main() {
  const int wanted[] = {42, 2016, 6112};
  int *out;
  CHECK(cudaMallocManaged(&out, sizeof wanted));
  relay<<<1, 64>>>(out);
  sum_tiles<<<1, 128>>>(out + 1);
  wait_for_kernels();
  expect_array("results", out, wanted, 3);
}
