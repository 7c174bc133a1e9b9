enum {
  THREAD_M = 4,
  THREAD_N = 4,
  LANES_M = 8,
  LANES_N = 4,
  WARPS_M = 1,
  WARPS_N = 2,
  TILE_K = 32,
  ACCESS_BYTES = 16,
  ROW_PADDING = 16
};

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/06_epilogue/exchange.h"
#include "tests/layers/expect.h"

static __device__ __forceinline__ void check_scaling(Verdict *verdict, Gemm problem) {
  problem.alpha = 16777217; // the first integer that a float cannot hold
  problem.beta = -2;
  const LinearScaling exact = linear_scaling(&problem);
  EXPECT(exact.reads_c);
  EXPECT(scale_ints(&exact, ints_fill(3)).at[3] == 50331651);
  EXPECT(combine_ints(&exact, ints_fill(1), ints_fill(8)).at[0] == 16777201);

  problem.out_type = OUT_F32;
  problem.alpha = 0.5;
  const LinearScaling real = linear_scaling(&problem);
  const FloatFragment factors = float_factors(&real, 3, floats_fill(-4));
  EXPECT(scale_floats(factors, to_floats(ints_fill(5))).at[1] == -30);
  EXPECT(combine_floats(&real, factors, floats_fill(5), floats_fill(0.25F)).at[2] == -30.5F);
  EXPECT(relu(factors).at[0] == 0 && relu(floats_fill(2)).at[3] == 2);

  problem.beta = 0;
  EXPECT(!linear_scaling(&problem).reads_c);
}

// Each sum is its own place in the tile, so D shows where the exchange sent it.
static __global__ void probe(const Gemm problem) {
  __shared__ Subtiles subtiles;
  Verdict *verdict = VERDICT(problem);
  check_scaling(verdict, problem);

  Accumulators accumulators;
  for (int row = 0; row < THREAD_M; ++row) {
    for (int col = 0; col < THREAD_N; ++col) {
      accumulators.at[row][col] =
          (int32_t)coord_dot(accumulator_place(row, col), coord2(100, 1), 1);
    }
  }
  epilogue(&problem, coord2(0, 0), &accumulators, &subtiles);
  __syncthreads();
  for (int32_t i = (int32_t)threadIdx.x; i < TILE_M * PROBE_LDC; i += BLOCK_THREADS) {
    const int32_t row = i / PROBE_LDC;
    const int32_t col = i % PROBE_LDC;
    EXPECT(((const int32_t *)problem.d)[i] ==
           (row < PROBE_M && col < PROBE_N ? 100 * row + col + 1 : 0));
  }
}

EXPORTED const Probe epilogue_probe = {probe, BLOCK_THREADS};
