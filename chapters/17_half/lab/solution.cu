// Lab 17. The assignment is chapters/17_half/lab/assignment.md.
//
//     build/lab check 17
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// Chapter 1's kernel on bf16, with no instruction that knows what a bf16 is.
#include "chapters/01_coords/grid.h"

enum { TILE_M = 8, TILE_N = 8 };

// The float that a bf16 equals.
static __device__ __forceinline__ float widen(uint16_t bits) {
#ifdef STARTER
  return 0; // TODO
#else
  return __int_as_float((int32_t)((uint32_t)bits << 16));
#endif
}

// The nearest bf16, ties to even. The value is not a NaN.
static __device__ __forceinline__ uint16_t narrow(float value) {
#ifdef STARTER
  return 0; // TODO
#else
  const uint32_t bits = (uint32_t)__float_as_int(value);
  return (uint16_t)((bits + 0x7FFF + (bits >> 16 & 1)) >> 16);
#endif
}

static __global__ void gemm(const Gemm problem) {
  const Coord tile = coord2(TILE_M, TILE_N);
  const Coord element = coord_add(tile_origin(&problem, tile), coord_from_index(threadIdx.x, tile));
  if (!coord_inside(element, coord2(problem.m, problem.n))) {
    return;
  }
  const uint16_t *a =
      (const uint16_t *)problem.a + offset_of(coord2(element.at[ROW], 0), problem.lda);
  const uint16_t *b =
      (const uint16_t *)problem.b + offset_of(coord2(element.at[COL], 0), problem.ldb);
  float sum = 0;
  for (int32_t k = 0; k < problem.k; ++k) {
    sum = fmaf(widen(a[k]), widen(b[k]), sum);
  }
  ((uint16_t *)problem.d)[offset_of(element, problem.ldc)] = narrow(sum);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), TILE_M * TILE_N, problem);
}
#endif

#ifdef PART_BUG
// D = alpha·A·B in f16. Each lane loads its own words of the operands from global memory.
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"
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
#ifdef STARTER
  const uint32_t alphas = round_to_halves(HALF_F16, (float)problem.alpha, (float)problem.alpha);
#else
  const float alpha = (float)problem.alpha;
#endif
#pragma unroll
  for (int i = 0; i < 4; i += 2) {
#ifdef STARTER
    const uint32_t pair = round_to_halves(HALF_F16, accumulators[i], accumulators[i + 1]);
#else
    const float low = alpha * accumulators[i];
    const float high = alpha * accumulators[i + 1];
#endif
    const Coord first = coord_add(coord_add(origin, thread), coord2(4 * i, 0));
#ifdef STARTER
    store_pair(&problem, first, half2_fma(HALF_F16, alphas, pair, 0));
#else
    store_pair(&problem, first, round_to_halves(HALF_F16, low, high));
#endif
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

#ifndef STARTER
// A step along K is one of chapter 9's tiles of B, and two of its tiles of A.
typedef struct {
  alignas(128) int8_t a[2][TILE_M * ROW_BYTES];
  alignas(128) int8_t b[TILE_N * ROW_BYTES];
} MixedTiles;

typedef struct {
  ByteFragment a[2 * A_ITERATIONS];
  ByteFragment b[B_ITERATIONS];
} MixedStaging;

static __device__ __forceinline__ MixedStaging load_mixed(const TileIterator *iterator, int32_t k,
                                                          int32_t remaining) {
  const int32_t byte = copy_k();
  MixedStaging staged;
#pragma unroll
  for (int i = 0; i < 2 * A_ITERATIONS; ++i) {
    const int32_t along = i % 2 * TILE_K;
    staged.a[i] =
        load_guarded(GLOBAL, 16, iterator->a[i / 2] + 2 * k + along, 2 * remaining - along - byte);
  }
#pragma unroll
  for (int iteration = 0; iteration < B_ITERATIONS; ++iteration) {
    staged.b[iteration] = load_guarded(GLOBAL, 16, iterator->b[iteration] + k, remaining - byte);
  }
  return staged;
}

// Of each 16 halves of A, lane q of a row gets 2q, 2q + 1, 8 + 2q and 9 + 2q. Of each 16 bytes of B
// it gets word q, so that is where those four weights must be.
static __device__ __forceinline__ ByteFragment interleave(ByteFragment weights) {
  ByteFragment mixed;
#pragma unroll
  for (int q = 0; q < FRAGMENT_WORDS; ++q) {
    mixed.word[q] =
        pick_bytes(weights.word[q / 2], weights.word[2 + q / 2], q % 2 ? 0x7632 : 0x5410);
  }
  return mixed;
}

static __device__ __forceinline__ void store_mixed(MixedTiles *tiles, const MixedStaging *staged) {
#pragma unroll
  for (int i = 0; i < 2 * A_ITERATIONS; ++i) {
    store_fragment(SHARED, 16, &tiles->a[i % 2][fragment_offset(copy_row(), i / 2)], staged->a[i]);
  }
#pragma unroll
  for (int iteration = 0; iteration < B_ITERATIONS; ++iteration) {
    store_fragment(SHARED, 16, &tiles->b[fragment_offset(copy_row(), iteration)],
                   interleave(staged->b[iteration]));
  }
}

// Four weights, as two pairs of halves. A byte u after 0x64 is the f16 1024 + u, and flipping a
// weight's top bit adds 128 to it. That leaves 1152 to take away.
static __device__ __forceinline__ void widen(uint32_t pairs[2], uint32_t weights) {
  const uint32_t ones = 0x3C003C00;
  const uint32_t minus_1152 = 0xE480E480;
  const uint32_t raised = weights ^ 0x80808080;
  pairs[0] = half2_fma(HALF_F16, pick_bytes(raised, 0x64, 0x4140), ones, minus_1152);
  pairs[1] = half2_fma(HALF_F16, pick_bytes(raised, 0x64, 0x4342), ones, minus_1152);
}

// One ldmatrix of B goes twice as far along K as one of A, so it serves two outer products.
static __device__ __forceinline__ void multiply_mixed(FloatAccumulators *accumulators,
                                                      const MixedTiles *tiles, int k) {
  const Coord corner = warp_corner();
  uint32_t weights[WARP_N / 4];
#pragma unroll
  for (int col = 0; col < WARP_N; col += 16) {
    load_operand(LDMATRIX, &weights[col / 4], &tiles->b[(corner.at[COL] + col) * ROW_BYTES],
                 ALONG_FIRST, k);
  }
#pragma unroll
  for (int part = 0; part < 2; ++part) {
    const int byte = 2 * k + part * MMA_K;
    const int8_t *a = &tiles->a[byte / TILE_K][corner.at[ROW] * ROW_BYTES];
    WarpOperands operands;
#pragma unroll
    for (int mma_row = 0; mma_row < MMA_ROWS; ++mma_row) {
      load_operand(LDMATRIX, operands.a[mma_row], &a[mma_row * MMA_M * ROW_BYTES], DOWN_FIRST,
                   byte % TILE_K);
    }
#pragma unroll
    for (int i = 0; i < WARP_N / 4; i += 2) {
      widen(&operands.b[i], weights[i + part]);
    }
    warp_mma_halves(accumulators, &operands);
  }
}

#endif
static __global__ void gemm(const Gemm problem) {
#ifndef STARTER
  __shared__ MixedTiles tiles;
#endif
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
#ifndef STARTER
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
#endif
  FloatAccumulators accumulators = {{{0}}};
#ifdef STARTER
  // TODO: about 90 lines, with the functions that it calls.
#else
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const MixedStaging staged = load_mixed(&iterator, k, problem.k - k);
    store_mixed(&tiles, &staged);
    __syncthreads();
#pragma unroll
    for (int i = 0; i < TILE_K; i += MMA_K) {
      multiply_mixed(&accumulators, &tiles, i);
    }
    __syncthreads();
  }
#endif
  store_scaled(&problem, origin, &accumulators);
}

bool launch_part(const Gemm *problem) {
#ifdef STARTER
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
#else
  Gemm in_bytes = *problem;
  in_bytes.lda *= 2; // as tile_iterator() counts it
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, &in_bytes);
#endif
}
#endif
