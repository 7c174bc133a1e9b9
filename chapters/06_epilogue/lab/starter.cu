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
DEVICE_INLINE void finish(const Gemm *problem, int64_t offset, int32_t sum) {
  // TODO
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
enum {
  THREAD_M = 4,
  THREAD_N = 2,
  LANES_M = 4,
  LANES_N = 8,
  WARPS_M = 1,
  WARPS_N = 2,
  TILE_K = 64
};

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/thread_mma.h"

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  __shared__ int32_t slab[TILE_M][TILE_N + LANES_N];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  Sums sums = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const Cargo cargo = fetch_tiles(&route, k, problem.k - k);
    deliver_tiles(&tiles, &cargo);
    __syncthreads();
    multiply_tiles(&sums, &tiles);
    __syncthreads();
  }

  UNROLL
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    const Coord place = sum_place(i / THREAD_N, i % THREAD_N);
    slab[place.at[ROW]][place.at[COL]] = sums.at[i / THREAD_N][i % THREAD_N];
  }
  __syncwarp();
  for (uint32_t i = threadIdx.x; i < TILE_M * TILE_N; i += BLOCK_THREADS) {
    const Coord place = coord_from_index(i, coord2(TILE_M, TILE_N));
    store_sum(&problem, coord_add(origin, place),
              mad((int32_t)problem.alpha, slab[place.at[ROW]][place.at[COL]], 0));
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_TASK
// A gated layer: each pair of neighbouring sums makes one element of D.
enum {
  THREAD_M = 4,
  THREAD_N = 4,
  LANES_M = 4,
  LANES_N = 8,
  WARPS_M = 2,
  WARPS_N = 2,
  TILE_K = 128
};

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/thread_mma.h"
#include "chapters/06_epilogue/output.h"

// Turns the block's sums, whose tile begins at `origin` among the M × N sums, into D.
DEVICE_INLINE void gated_epilogue(const Gemm *problem, Coord origin, const Sums *sums) {
  // TODO: about 40 lines, with the functions that it calls.
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  Sums sums = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const Cargo cargo = fetch_tiles(&route, k, problem.k - k);
    deliver_tiles(&tiles, &cargo);
    __syncthreads();
    multiply_tiles(&sums, &tiles);
    __syncthreads();
  }
  gated_epilogue(&problem, origin, &sums);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
