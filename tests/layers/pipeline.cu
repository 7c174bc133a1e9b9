enum {
  THREAD_M = 2,
  THREAD_N = 3,
  LANES_M = 4,
  LANES_N = 8,
  WARPS_M = 2,
  WARPS_N = 1,
  TILE_K = 16
};

#include "chapters/07_pipeline/seating.h"

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/07_pipeline/pipeline.h"
#include "tests/layers/expect.h"

static __global__ void probe(const Gemm problem) {
  __shared__ Tiles buffers[2];
  Verdict *verdict = VERDICT(problem);
  const int32_t order[8] = {0, 4, 1, 5, 2, 6, 3, 7};
  const int32_t seat = (int32_t)threadIdx.x;
  EXPECT(spread_rows(seat) == seat / 8 * 8 + order[seat % 8]);

  // Every count of turns up to five, odd and even, with every length of ragged end.
  Gemm shorter = problem;
  for (shorter.k = 0; shorter.k <= 6 * TILE_K; ++shorter.k) {
    Sums sums = {{{0}}};
    multiply_pipelined(&sums, buffers, &shorter, coord2(0, 0));
    const Coord last = sum_place(THREAD_M - 1, THREAD_N - 1);
    EXPECT(sums.at[THREAD_M - 1][THREAD_N - 1] ==
           plain_dot(&problem, last.at[ROW], last.at[COL], shorter.k));
    __syncthreads();
  }
}

EXPORTED const Probe pipeline_probe = {probe, BLOCK_THREADS};
