// The test of outer_product.h, for whichever instruction was included before it.
#pragma once

enum {
  THREAD_M = 3,
  THREAD_N = 5,
  LANES_M = 8,
  LANES_N = 4,
  WARPS_M = 1,
  WARPS_N = 2,
  TILE_K = 32,
  ACCESS_BYTES = 16,
  ROW_PADDING = 16
};

#include "chapters/04_thread_mma/outer_product.h"
#include "tests/layers/expect.h"

static __global__ void probe(const Gemm problem) {
  __shared__ Tiles tiles;
  Verdict *verdict = VERDICT(problem);
  const TileIterator iterator = tile_iterator(&problem, coord2(0, 0), copy_row());
  const StagingRegisters staged = load_tiles(&iterator, 0, problem.k);
  store_tiles(&tiles, &staged);
  __syncthreads();

  Accumulators accumulators = {{{0}}};
  multiply_tiles(&accumulators, &tiles);
  outer_product(&accumulators, &tiles, 0); // adds to the accumulators, and does not replace them
  int32_t *owners = (int32_t *)problem.d;
  for (int row = 0; row < THREAD_M; ++row) {
    for (int col = 0; col < THREAD_N; ++col) {
      const Coord place = accumulator_place(row, col);
      EXPECT(accumulators.at[row][col] ==
             plain_dot(&problem, place.at[ROW], place.at[COL], TILE_K) +
                 plain_dot(&problem, place.at[ROW], place.at[COL], FRAGMENT_BYTES));
      ++owners[offset_of(place, TILE_N)];
    }
  }
  __syncthreads();
  for (uint32_t i = threadIdx.x; i < TILE_M * TILE_N; i += BLOCK_THREADS) {
    EXPECT(owners[i] == 1);
  }
}
