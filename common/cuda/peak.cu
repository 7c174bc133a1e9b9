// The ceiling for one instruction: kernels that touch no memory, and issue it back to back.
#include "common/device.h"
#include "common/isa/mad.h"
#include "common/isa/packed_dot.h"
#include "common/status.h"

enum {
  CHAINS = 16, // independent sums, so that none waits for its own last result
  STEPS = 16,  // unrolled, so that the loop's counter costs next to nothing
  TURNS = 256,
  THREADS = 256,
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
  ((int32_t *)problem->d)[blockIdx.x * THREADS + threadIdx.x] = all;
}

static __global__ void spin_mad(const Gemm problem) {
  spin(MULTIPLY_MAD, &problem);
}

static __global__ void spin_dp4a(const Gemm problem) {
  spin(MULTIPLY_DP4A, &problem);
}

double device_peak_tops(const Device *device, Multiplier multiplier) {
  const int64_t blocks = (int64_t)device->sm_count * BLOCKS_PER_SM;
  const bool packed = multiplier == MULTIPLY_DP4A;
  const Gemm problem = {
      .m = 1, .n = 2, .k = TURNS, .d = device_alloc((size_t)blocks * THREADS * sizeof(int32_t))};

  double fastest_us = INFINITY;
  for (int i = 0; i < TRIES; ++i) {
    device_timer_start();
    if (!launch_kernel(packed ? spin_dp4a : spin_mad, blocks, THREADS, 0, &problem)) {
      fail(STATUS_FAILED, "cannot measure the card's peak");
    }
    fastest_us = fmin(fastest_us, device_timer_stop());
  }
  device_free(problem.d);
  const double instructions = (double)blocks * THREADS * TURNS * STEPS * CHAINS;
  return instructions * (packed ? 8 : 2) / fastest_us * 1e-6;
}
