enum { TILE_M = 32, TILE_N = 16, TILE_K = 64, BLOCK_THREADS = 64 };
enum { ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/03_load_store/padded_tiles.h"
#include "chapters/07_pipeline/spread_rows.h"
#include "tests/layers/expect.h"

// The threads take the rows in another order, and the tile comes out the same.
static __global__ void probe(const Gemm problem) {
  __shared__ Tiles tiles;
  Verdict *verdict = VERDICT(problem);
  const int32_t order[8] = {0, 4, 1, 5, 2, 6, 3, 7};
  const int32_t i = (int32_t)threadIdx.x;
  EXPECT(spread_rows(i) == i / 8 * 8 + order[i % 8]);

  const TileIterator iterator = tile_iterator(&problem, coord2(0, 0), spread_rows(copy_row()));
  const StagingRegisters staged = load_tiles(&iterator, 0, problem.k);
  store_tiles(&tiles, &staged);
  __syncthreads();
  for (int32_t row = 0; row < TILE_M; ++row) {
    EXPECT(tiles.a[row][i] == problem.a[min(row, PROBE_M - 1) * PROBE_LD + i]);
  }
}

EXPORTED const Probe spread_rows_probe = {probe, BLOCK_THREADS};
