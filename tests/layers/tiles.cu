// A shape that no chapter uses: a last iteration that is only partly needed, and 4-byte accesses.
enum { TILE_M = 40, TILE_N = 16, TILE_K = 64, BLOCK_THREADS = 64 };
enum { ACCESS_BYTES = 4, ROW_PADDING = 16 };

#include "chapters/03_load_store/padded_tiles.h"
#include "tests/layers/expect.h"

static __global__ void probe(const Gemm problem) {
  __shared__ Tiles tiles;
  Verdict *verdict = VERDICT(problem);
  const TileIterator iterator = tile_iterator(&problem, coord2(2, 5), copy_row());
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    store_tiles(&tiles, &staged);
    __syncthreads();
    const int32_t i = (int32_t)threadIdx.x;
    const bool inside = k + i < problem.k;
    for (int32_t row = 0; row < TILE_M; ++row) {
      EXPECT(tiles.a[row][i] ==
             (inside ? problem.a[min(2 + row, PROBE_M - 1) * PROBE_LD + k + i] : 0));
    }
    for (int32_t col = 0; col < TILE_N; ++col) {
      EXPECT(tiles.b[col][i] ==
             (inside ? problem.b[min(5 + col, PROBE_N - 1) * PROBE_LD + k + i] : 0));
    }
    __syncthreads();
  }
}

EXPORTED const Probe tiles_probe = {probe, BLOCK_THREADS};
