// Lab 06. The assignment is chapters/06_epilogue/lab/assignment.md.
//
//     build/lab check 06
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// Chapter 1's kernel, with the arithmetic of chapter 6 for one element at a time.
#include "chapters/01_coords/grid.h"
#include "common/isa/convert.h"
#include "common/isa/mad.h"

enum { TILE_M = 8, TILE_N = 8 };

// Writes alpha·sum + beta·C to element `offset` of D, in the problem's out_type.
// For f32 and s8 that is fmaf(alpha, sum, beta * c), in floats.
static __device__ __forceinline__ void finish(const Gemm *problem, int64_t offset, int32_t sum) {
#ifdef STARTER
  // TODO
#else
  const bool reads_c = problem->beta != 0;
  if (problem->out_type == OUT_S32) {
    const int32_t c = reads_c ? ((const int32_t *)problem->c)[offset] : 0;
    ((int32_t *)problem->d)[offset] =
        mad((int32_t)problem->alpha, sum, mad((int32_t)problem->beta, c, 0));
    return;
  }
  const bool bytes = problem->out_type == OUT_S8;
  float c = 0;
  if (reads_c) {
    c = bytes ? (float)((const int8_t *)problem->c)[offset] : ((const float *)problem->c)[offset];
  }
  const float d = fmaf((float)problem->alpha, (float)sum, (float)problem->beta * c);
  if (bytes) {
    ((int8_t *)problem->d)[offset] = round_to_s8(d);
  } else {
    ((float *)problem->d)[offset] = d;
  }
#endif
}

static __global__ void gemm(const Gemm problem) {
  const Coord tile = coord2(TILE_M, TILE_N);
  const Coord element = coord_add(tile_origin(&problem, tile), coord_from_index(threadIdx.x, tile));
  if (!coord_inside(element, coord2(problem.m, problem.n))) {
    return;
  }
  const int8_t *a = problem.a + offset_of(coord2(element.at[ROW], 0), problem.lda);
  const int8_t *b = problem.b + offset_of(coord2(element.at[COL], 0), problem.ldb);
  int32_t sum = 0;
  for (int32_t k = 0; k < problem.k; ++k) {
    sum = mad(a[k], b[k], sum);
  }
  finish(&problem, offset_of(element, problem.ldc), sum);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), TILE_M * TILE_N, problem);
}
#endif

#ifdef PART_BUG
// D = alpha·A·B in s32. Two warps, side by side, send out whole rows of their tile.
enum { THREAD_M = 4, THREAD_N = 2, LANES_M = 4, LANES_N = 8, WARPS_M = 1, WARPS_N = 2 };
enum { TILE_K = 64, ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/outer_product.h"

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  __shared__ int32_t subtile[TILE_M][TILE_N + LANES_N];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  Accumulators accumulators = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    store_tiles(&tiles, &staged);
    __syncthreads();
    multiply_tiles(&accumulators, &tiles);
    __syncthreads();
  }

#pragma unroll
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    const Coord place = accumulator_place(i / THREAD_N, i % THREAD_N);
    subtile[place.at[ROW]][place.at[COL]] = accumulators.at[i / THREAD_N][i % THREAD_N];
  }
#ifdef STARTER
  __syncwarp();
#else
  __syncthreads();
#endif
  for (uint32_t i = threadIdx.x; i < TILE_M * TILE_N; i += BLOCK_THREADS) {
    const Coord place = coord_from_index(i, coord2(TILE_M, TILE_N));
    store_sum(&problem, coord_add(origin, place),
              mad((int32_t)problem.alpha, subtile[place.at[ROW]][place.at[COL]], 0));
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_TASK
// A gated layer: each pair of neighbouring sums makes one element of D.
enum { THREAD_M = 4, THREAD_N = 4, LANES_M = 4, LANES_N = 8, WARPS_M = 2, WARPS_N = 2 };
enum { TILE_K = 128, ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/outer_product.h"
#include "chapters/06_epilogue/output_op.h"

#ifdef STARTER
// Makes D of the block's accumulators, whose tile begins at `origin` in A·B.
#else
static __device__ __forceinline__ FloatFragment gated(const Gemm *problem, IntFragment gates,
                                                      IntFragment values) {
  const FloatFragment alpha = floats_fill((float)problem->alpha);
  return floats_mul(relu(floats_mul(alpha, to_floats(gates))),
                    floats_mul(alpha, to_floats(values)));
}

typedef struct {
  alignas(16) int32_t at[WARP_M][WARP_N + LANES_N];
} Subtile;

// Writes the four elements of D that come from the eight accumulators at `first`.
static __device__ __forceinline__ void finish_eight(const Gemm *problem, Coord first,
                                                    IntFragment left, IntFragment right) {
  if (!coord_inside(first, coord2(problem->m, problem->n))) {
    return;
  }
  const IntFragment gates = {{left.at[0], left.at[2], right.at[0], right.at[2]}};
  const IntFragment values = {{left.at[1], left.at[3], right.at[1], right.at[3]}};
  const FloatFragment d = gated(problem, gates, values);
  const Coord element = coord_div(first, coord2(1, 2));
  const OutputVector vector = {element, offset_of(element, problem->ldc),
                               min(problem->n / 2 - element.at[COL], 4)};
  if (problem->out_type == OUT_F32) {
    store_vector(problem->d, vector, 4, (ByteFragment){.floats = d});
  } else {
    store_vector(problem->d, vector, 1, to_bytes(d));
  }
}

#endif
static __device__ __forceinline__ void gated_epilogue(const Gemm *problem, Coord origin,
                                                      const Accumulators *accumulators) {
#ifdef STARTER
  // TODO: about 40 lines, with the functions that it calls.
#else
  __shared__ Subtile subtiles[WARPS_M * WARPS_N];
  Subtile *subtile = &subtiles[threadIdx.x / WARP_THREADS];
#pragma unroll
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    const Coord place = coord_sub(accumulator_place(i / THREAD_N, i % THREAD_N), warp_corner());
    subtile->at[place.at[ROW]][place.at[COL]] = accumulators->at[i / THREAD_N][i % THREAD_N];
  }
  __syncwarp(); // the subtile is full
#pragma unroll 1
  for (int32_t eight = lane_index(); eight < WARP_M * WARP_N / 8; eight += WARP_THREADS) {
    const Coord place = coord2(eight / (WARP_N / 8), eight % (WARP_N / 8) * 8);
    // Two rows are served together. If both began with their left vectors, they would share banks.
    const int32_t odd = place.at[ROW] % 2;
    const int32_t *row = &subtile->at[place.at[ROW]][place.at[COL]];
    const IntFragment first = load_fragment(SHARED, 16, (const int8_t *)&row[4 * odd]).ints;
    const IntFragment second = load_fragment(SHARED, 16, (const int8_t *)&row[4 - 4 * odd]).ints;
    finish_eight(problem, coord_add(coord_add(origin, warp_corner()), place), odd ? second : first,
                 odd ? first : second);
  }
#endif
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  Accumulators accumulators = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    store_tiles(&tiles, &staged);
    __syncthreads();
    multiply_tiles(&accumulators, &tiles);
    __syncthreads();
  }
  gated_epilogue(&problem, origin, &accumulators);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
