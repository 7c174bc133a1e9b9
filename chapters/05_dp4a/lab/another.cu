// Lab 05: the graded parts, solved in another way.
#include "common/lab/part.h"

#ifdef PART_BUG
// Chapter 1's kernel, a word at a time.
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"
#include "common/isa/packed_dot.h"

enum { TILE_M = 8, TILE_N = 8 };

static __global__ void gemm(const Gemm problem) {
  const Coord tile = coord2(TILE_M, TILE_N);
  const Coord element = coord_add(tile_origin(&problem, tile), coord_from_index(threadIdx.x, tile));
  if (!coord_inside(element, coord2(problem.m, problem.n))) {
    return;
  }
  const int8_t *a = problem.a + offset_of(coord2(element.at[ROW], 0), problem.lda);
  const int8_t *b = problem.b + offset_of(coord2(element.at[COL], 0), problem.ldb);
  const int32_t words = problem.k / 4;
  int32_t sum = 0;
  for (int32_t i = 0; i < words; ++i) {
    sum = dp4a(((const uint32_t *)a)[i], ((const uint32_t *)b)[i], sum);
  }
  for (int32_t k = problem.k - 1; k >= 4 * words; --k) {
    sum = mad(a[k], b[k], sum);
  }
  store_sum(&problem, element, sum);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), TILE_M * TILE_N, problem);
}
#endif

#ifdef PART_TASK
// A's bytes are unsigned, and stand for their distance from a zero point.
#include "chapters/02_fragments/fragment.h"
#include "common/isa/packed_dot.h"

enum { ZERO_POINT }; // problem.setting[ZERO_POINT]
enum { THREAD_M = 8, THREAD_N = 4, LANES_M = 4, LANES_N = 8, WARPS_M = 2, WARPS_N = 2 };
enum { TILE_K = 128, ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/05_dp4a/dp4a.h"

#include "chapters/04_thread_mma/outer_product.h"

// Flipping a byte's top bit takes 128 from it and makes it signed. Each thread also adds up the
// bytes of B that it copies, which are an eighth of a column in each iteration.
static __device__ __forceinline__ void prepare(StagingRegisters *staged,
                                               int32_t totals[B_ITERATIONS]) {
#pragma unroll
  for (int word = 0; word < FRAGMENT_WORDS; ++word) {
#pragma unroll
    for (int iteration = 0; iteration < A_ITERATIONS; ++iteration) {
      staged->a[iteration].word[word] ^= 0x80808080;
    }
#pragma unroll
    for (int iteration = 0; iteration < B_ITERATIONS; ++iteration) {
      totals[iteration] = dp4a(0x01010101, staged->b[iteration].word[word], totals[iteration]);
    }
  }
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  __shared__ int32_t pieces[TILE_N][ROW_FRAGMENTS];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  Accumulators accumulators = {{{0}}};
  int32_t totals[B_ITERATIONS] = {0};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    prepare(&staged, totals);
    __syncthreads();
    store_tiles(&tiles, &staged);
    __syncthreads();
    multiply_tiles(&accumulators, &tiles);
  }
#pragma unroll
  for (int iteration = 0; iteration < B_ITERATIONS; ++iteration) {
    pieces[iteration * ITERATION_ROWS + copy_row()][threadIdx.x % ROW_FRAGMENTS] =
        totals[iteration];
  }
  __syncthreads();
#pragma unroll
  for (int col = 0; col < THREAD_N; ++col) {
    int32_t total = 0;
    for (int piece = 0; piece < ROW_FRAGMENTS; ++piece) {
      total += pieces[accumulator_place(0, col).at[COL]][piece];
    }
#pragma unroll
    for (int row = 0; row < THREAD_M; ++row) {
      accumulators.at[row][col] += (128 - problem.setting[ZERO_POINT]) * total;
    }
  }
  store_accumulators(&problem, origin, &accumulators);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
