// Lab 17: the graded parts, solved in another way.
#include "common/lab/part.h"

#ifdef PART_BUG
// D = alpha·A·B in f16. Each lane loads its own words of the operands from global memory.
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"
#include "chapters/06_epilogue/linear_scaling.h"
#include "common/isa/mma_half.h"

enum { TILE_M = 16, TILE_N = 8, TILE_K = 16 };

// Two halves of a row, from `k` on. Past the last row it repeats the last; past K it is zeros.
static __device__ __forceinline__ uint32_t pair_at(const int8_t *matrix, Coord extent,
                                                   int32_t leading, int32_t row, int32_t k) {
  const int8_t *from = matrix + 2 * offset_of(coord2(min(row, extent.at[ROW] - 1), k), leading);
  return load_guarded(GLOBAL, 4, from, 2 * min(extent.at[COL] - k, 2)).word[0];
}

// Writes two neighbours of a row of D, from `first` on, but not those past its edge.
static __device__ __forceinline__ void store_pair(const Gemm *problem, Coord first, uint32_t pair) {
  if (coord_inside(first, coord2(problem->m, problem->n))) {
    store_guarded(GLOBAL, 4, (int8_t *)problem->d + 2 * offset_of(first, problem->ldc),
                  (ByteFragment){{pair}}, 2 * min(problem->n - first.at[COL], 2));
  }
}

static __global__ void gemm(const Gemm problem) {
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Coord thread = coord2(lane_index() / 4, lane_index() % 4 * 2);
  float accumulators[4] = {0};
  for (int32_t k = thread.at[COL]; k < problem.k + thread.at[COL]; k += TILE_K) {
    uint32_t a[4];
    uint32_t b[2];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const int32_t row = origin.at[ROW] + thread.at[ROW] + i % 2 * 8;
      a[i] = pair_at(problem.a, coord2(problem.m, problem.k), problem.lda, row, k + i / 2 * 8);
    }
#pragma unroll
    for (int i = 0; i < 2; ++i) {
      const int32_t col = origin.at[COL] + thread.at[ROW];
      b[i] = pair_at(problem.b, coord2(problem.n, problem.k), problem.ldb, col, k + i * 8);
    }
    mma_16x8x16(HALF_F16, accumulators, a, b);
  }
  const LinearScaling scaling = linear_scaling(&problem);
  const FloatFragment all = {{accumulators[0], accumulators[1], accumulators[2], accumulators[3]}};
  const FloatFragment d = scale_floats(floats_fill(scaling.float_alpha), all);
#pragma unroll
  for (int i = 0; i < 2; ++i) {
    store_pair(&problem, coord_add(coord_add(origin, thread), coord2(8 * i, 0)),
               round_to_halves(HALF_F16, d.at[2 * i], d.at[2 * i + 1]));
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), WARP_THREADS, problem);
}
#endif

#ifdef PART_TASK
// A is f16, and B is s8 with a scale for each column.
enum { WARP_M = 32, WARP_N = 32, WARPS_M = 1, WARPS_N = 4, TILE_K = 128 };
enum { SWIZZLE_ORDERS = TILE_K / 16 };

#include "chapters/09_mma_sync/accumulator_layout.h"
#include "chapters/09_mma_sync/mma_product.h"
#include "common/isa/mma_half.h"

// Chapter 9's accumulators, as floats.
typedef struct {
  float at[MMA_ROWS][WARP_N / 2];
} FloatAccumulators;

// Chapter 9's warp_mma(), on halves. Its 32 bytes are 16 along K.
static __device__ __forceinline__ void warp_mma_halves(FloatAccumulators *accumulators,
                                                       const WarpOperands *operands) {
#pragma unroll
  for (int row = 0; row < MMA_ROWS; ++row) {
#pragma unroll
    for (int col = 0; col < WARP_N; col += 8) {
      mma_16x8x16(HALF_F16, &accumulators->at[row][col / 2], operands->a[row],
                  &operands->b[col / 4]);
    }
  }
}

// Scales two neighbours of a row, rounds them, and writes those that lie inside D.
static __device__ __forceinline__ void store_pair(const Gemm *problem, Coord first,
                                                  const float accumulators[2]) {
  if (!coord_inside(first, coord2(problem->m, problem->n))) {
    return;
  }
  const bool both = first.at[COL] + 1 < problem->n;
  const float low = problem->col_scale[first.at[COL]] * accumulators[0];
  const float high = both ? problem->col_scale[first.at[COL] + 1] * accumulators[1] : 0;
  const uint32_t pair = round_to_halves(HALF_F16, low, high);
  uint16_t *to = (uint16_t *)problem->d + offset_of(first, problem->ldc);
  if (both) {
    *(uint32_t *)to = pair;
  } else {
    *to = (uint16_t)pair;
  }
}

// D is small beside B, so the accumulators go straight out, with no subtile.
static __device__ __forceinline__ void store_scaled(const Gemm *problem, Coord origin,
                                                    const FloatAccumulators *accumulators) {
#pragma unroll
  for (int mma_row = 0; mma_row < MMA_ROWS; ++mma_row) {
    const Coord corner = coord_add(coord_add(origin, warp_corner()), coord2(mma_row * MMA_M, 0));
#pragma unroll
    for (int i = 0; i < WARP_N / 2; i += 2) {
      store_pair(problem, coord_add(corner, place_of_accumulator(i)),
                 &accumulators->at[mma_row][i]);
    }
  }
}

// B never enters shared memory. Of each 64 along K, lane q of a row takes 16q to 16q + 15, from
// both operands. The tensor core does not know which k it is given.
enum { STEP = TILE_K / 2, PADDED_ROW = TILE_K + 16 };

// Bytes `i` and `i` + 1 of a fragment, as halves.
static __device__ __forceinline__ uint32_t widen(ByteFragment weights, int i) {
  return round_to_halves(HALF_F16, (float)byte_at(weights, i), (float)byte_at(weights, i + 1));
}

// Multiplies eight of each lane's 16: the first or the second.
static __device__ __forceinline__ void multiply_eight(FloatAccumulators *accumulators,
                                                      const int8_t *a, const ByteFragment *weights,
                                                      int which) {
  ByteFragment rows[WARP_M / 8];
#pragma unroll
  for (int i = 0; i < WARP_M / 8; ++i) {
    rows[i] = load_fragment(SHARED, 16, &a[8 * i * PADDED_ROW + 16 * which]);
  }
#pragma unroll
  for (int word = 0; word < FRAGMENT_WORDS; word += 2) {
    WarpOperands operands;
#pragma unroll
    for (int i = 0; i < 4 * MMA_ROWS; ++i) {
      operands.a[i / 4][i % 4] = rows[i / 4 * 2 + i % 2].word[word + i / 2 % 2];
    }
#pragma unroll
    for (int i = 0; i < WARP_N / 4; ++i) {
      operands.b[i] = widen(weights[i / 2], 8 * which + 2 * (word + i % 2));
    }
    warp_mma_halves(accumulators, &operands);
  }
}

static __global__ void gemm(const Gemm problem) {
  alignas(128) __shared__ int8_t a[TILE_M * PADDED_ROW];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Coord thread = coord2(lane_index() / 4, lane_index() % 4 * 16);
  const int32_t first_col = origin.at[COL] + warp_corner().at[COL] + thread.at[ROW];
  FloatAccumulators accumulators = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += STEP) {
    ByteFragment weights[WARP_N / 8];
#pragma unroll
    for (int i = 0; i < WARP_N / 8; ++i) {
      const Coord from = coord2(min(first_col + 8 * i, problem.n - 1), k + thread.at[COL]);
      weights[i] = load_guarded(GLOBAL, 16, problem.b + offset_of(from, problem.ldb),
                                problem.k - from.at[COL]);
    }
#pragma unroll
    for (int iteration = 0; iteration < A_ITERATIONS; ++iteration) {
      const Coord place = coord2(iteration * ITERATION_ROWS + copy_row(), copy_k());
      const int8_t *from = byte_of_row(problem.a, problem.m, 2 * problem.lda,
                                       origin.at[ROW] + place.at[ROW], copy_k());
      store_fragment(SHARED, 16, &a[offset_of(place, PADDED_ROW)],
                     load_guarded(GLOBAL, 16, from + 2 * k, 2 * (problem.k - k) - place.at[COL]));
    }
    __syncthreads();
#pragma unroll
    for (int which = 0; which < 2; ++which) {
      multiply_eight(&accumulators, &a[thread.at[ROW] * PADDED_ROW + 2 * thread.at[COL]], weights,
                     which);
    }
    __syncthreads();
  }
  store_scaled(&problem, origin, &accumulators);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
