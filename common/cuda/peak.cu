// The ceiling for one instruction: kernels that touch no memory, and issue it back to back.
#include "common/cuda/peak.h"
#include "common/device.h"
#include "common/isa/mad.h"
#include "common/isa/mma_sync.h"
#include "common/isa/packed_dot.h"
#include "common/status.h"

enum {
  CHAINS = 16, // independent sums, so that none waits for its own last result
  STEPS = 16,  // unrolled, so that the loop's counter costs next to nothing
  TURNS = 256,
  BLOCKS_PER_SM = 16,
  TRIES = 5,
};

DEVICE_INLINE void spin(Multiplier multiplier, const Gemm *problem) {
  const int32_t factor = problem->n + (int32_t)threadIdx.x;
  int32_t sums[CHAINS];
  UNROLL
  for (int i = 0; i < CHAINS; ++i) {
    sums[i] = problem->m + i;
  }
  KEEP_ROLLED
  for (int32_t turn = 0; turn < problem->k; ++turn) {
    UNROLL
    for (int i = 0; i < STEPS * CHAINS; ++i) {
      int32_t *sum = &sums[i % CHAINS];
      *sum = multiplier == MULTIPLY_DP4A ? dp4a((uint32_t)*sum, (uint32_t)factor, *sum)
                                         : mad(*sum, factor, *sum);
    }
  }
  int32_t all = 0; // or the compiler would drop the work
  UNROLL
  for (int i = 0; i < CHAINS; ++i) {
    all ^= sums[i];
  }
  ((int32_t *)problem->d)[blockIdx.x * SPIN_THREADS + threadIdx.x] = all;
}

static __global__ void spin_mad(const Gemm problem) {
  spin(MULTIPLY_MAD, &problem);
}

static __global__ void spin_dp4a(const Gemm problem) {
  spin(MULTIPLY_DP4A, &problem);
}

static __global__ void spin_mma(const Gemm problem) {
  const uint32_t noise = ((uint32_t)problem.n + threadIdx.x) * 2654435761U;
  const uint32_t operands[6] = {noise, 3 * noise, 5 * noise, 7 * noise, 9 * noise, 11 * noise};
  int32_t sums[CHAINS][4];
  UNROLL
  for (int i = 0; i < CHAINS * 4; ++i) {
    sums[i / 4][i % 4] = problem.m + i;
  }
  KEEP_ROLLED
  for (int32_t turn = 0; turn < problem.k; ++turn) {
    UNROLL
    for (int i = 0; i < 2 * CHAINS; ++i) {
      mma_16x8x32(sums[i % CHAINS], &operands[0], &operands[4]);
    }
  }
  int32_t all = 0;
  UNROLL
  for (int i = 0; i < CHAINS * 4; ++i) {
    all ^= sums[i / 4][i % 4];
  }
  ((int32_t *)problem.d)[blockIdx.x * SPIN_THREADS + threadIdx.x] = all;
}

double device_peak_tops(const Device *device, Multiplier multiplier) {
  // In the order of Multiplier. A thread's share of an mma.sync is 4 sums of 32 products.
  const Spinner spinners[] = {{spin_mad, STEPS * CHAINS * 2, BLOCKS_PER_SM, 0, SM_75},
                              {spin_dp4a, STEPS * CHAINS * 8, BLOCKS_PER_SM, 0, SM_75},
                              {spin_mma, 2 * CHAINS * 2 * 4 * 32, BLOCKS_PER_SM, 0, SM_75},
                              *wgmma_spinner()};
  const Spinner *spinner = &spinners[multiplier];
  const int64_t blocks = (int64_t)device->sm_count * spinner->blocks_per_sm;
  const Gemm problem = {.m = 1,
                        .n = 2,
                        .k = TURNS,
                        .d = device_alloc((size_t)blocks * SPIN_THREADS * sizeof(int32_t))};

  double fastest_us = INFINITY;
  for (int i = 0; i < TRIES; ++i) {
    device_timer_start();
    if (!launch_kernel(spinner->function, blocks, SPIN_THREADS, spinner->shared_bytes, &problem)) {
      fail(STATUS_FAILED, "cannot measure the card's peak");
    }
    fastest_us = fmin(fastest_us, device_timer_stop());
  }
  device_free(problem.d);
  return (double)blocks * SPIN_THREADS * TURNS * spinner->turn_operations / fastest_us * 1e-6;
}
