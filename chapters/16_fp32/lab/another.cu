// Lab 16: the graded parts, solved in another way.
#include "common/lab/part.h"

#ifdef PART_BUG
// Square tiles of floats. Each thread copies one element of A and one of B, and makes one of D.
#include "chapters/01_coords/grid.h"
#include "common/isa/fma.h"

enum { TILE = 16 };

// A row past the matrix's last repeats the last, as in chapter 3.
static __device__ __forceinline__ const float *row_at(const int8_t *matrix, int32_t row,
                                                      int32_t rows, int32_t leading) {
  return (const float *)matrix + offset_of(coord2(min(row, rows - 1), 0), leading);
}

static __global__ void gemm(const Gemm problem) {
  __shared__ float tile_a[TILE][TILE + 1];
  __shared__ float tile_b[TILE][TILE + 1];
  const Coord origin = tile_origin(&problem, coord2(TILE, TILE));
  const Coord thread = coord_from_index(threadIdx.x, coord2(TILE, TILE));
  const int32_t row = thread.at[ROW];
  const int32_t col = thread.at[COL];
  const float *a = row_at(problem.a, origin.at[ROW] + row, problem.m, problem.lda);
  const float *b = row_at(problem.b, origin.at[COL] + row, problem.n, problem.ldb);
  float sum = 0;
  for (int32_t k = 0; k < problem.k; k += TILE) {
    const int32_t at = min(k + col, problem.k - 1);
    tile_a[row][col] = a[at];
    tile_b[row][col] = b[at];
    __syncthreads();
    for (int32_t i = 0; i < min(TILE, problem.k - k); ++i) { // what lies past K is never multiplied
      sum = fused_multiply_add(tile_a[row][i], tile_b[col][i], sum);
    }
    __syncthreads();
  }
  store_sum(&problem, coord_add(origin, thread), __float_as_int(sum));
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE, TILE), TILE * TILE, problem);
}
#endif

#ifdef PART_TASK
// Four instructions for each product, in place of ten. It needs a bound on the sums.
#include "common/isa/fma.h"

enum { THREAD_M = 8, THREAD_N = 4, LANES_M = 4, LANES_N = 8, WARPS_M = 2, WARPS_N = 2 };
enum { TILE_K = 128, ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/04_thread_mma/thread_layout.h"

#include "chapters/03_load_store/padded_tiles.h"

// Each sum begins here. It strays by at most 2³⁷, so it stays between 2³⁸ and 2³⁹, where the
// difference of any two floats is exact. A step loses at most 2¹⁴, and 512 of them 2²³.
#define ANCHOR 0x1.8p38F

typedef struct {
  float high[THREAD_M][THREAD_N], low[THREAD_M][THREAD_N];
} Accumulators;

static __device__ __forceinline__ void add_dot(float *high, float *low, ByteFragment a,
                                               ByteFragment b) {
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    const float before = *high;
    *high = fused_multiply_add(a.floats.at[i], b.floats.at[i], before);
    *low += fused_multiply_add(a.floats.at[i], b.floats.at[i], before - *high);
  }
}

static __device__ __forceinline__ void outer_product(Accumulators *accumulators, const Tiles *tiles,
                                                     int k) {
  ByteFragment a[THREAD_M];
#pragma unroll
  for (int row = 0; row < THREAD_M; ++row) {
    a[row] = load_fragment(SHARED, 16, &tiles->a[accumulator_place(row, 0).at[ROW]][k]);
  }
#pragma unroll
  for (int col = 0; col < THREAD_N; ++col) {
    const ByteFragment b =
        load_fragment(SHARED, 16, &tiles->b[accumulator_place(0, col).at[COL]][k]);
#pragma unroll
    for (int row = 0; row < THREAD_M; ++row) {
      add_dot(&accumulators->high[row][col], &accumulators->low[row][col], a[row], b);
    }
  }
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  Accumulators accumulators;
#pragma unroll
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    accumulators.high[i / THREAD_N][i % THREAD_N] = ANCHOR;
    accumulators.low[i / THREAD_N][i % THREAD_N] = 0;
  }
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    __syncthreads();
    store_tiles(&tiles, &staged);
    __syncthreads();
#pragma unroll 1
    for (int byte = 0; byte < TILE_K; byte += FRAGMENT_BYTES) {
      outer_product(&accumulators, &tiles, byte);
    }
  }
#pragma unroll
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    const int row = i / THREAD_N;
    const int col = i % THREAD_N;
    store_sum(&problem, coord_add(origin, accumulator_place(row, col)),
              __float_as_int((accumulators.high[row][col] - ANCHOR) + accumulators.low[row][col]));
  }
}

bool launch_part(const Gemm *problem) {
  Gemm bytes = *problem;
  bytes.k *= 4;
  bytes.lda *= 4;
  bytes.ldb *= 4;
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, &bytes);
}
#endif
