/** @file
 * Chapter 1: one thread for each element of D.
 *
 *     make build/cpu/01_coords && build/cpu/01_coords
 */
#include "chapters/01_coords/grid.h"
#include "common/isa/mad.h"

// [shape]
#ifndef TILE_N
#define TILE_N 8 // so a warp's 32 threads cover 4 rows and 8 columns
#endif
enum { BLOCK_THREADS = 256, TILE_M = BLOCK_THREADS / TILE_N };
// [shape]

// [kernel]
static __global__ void gemm(const Gemm problem) {
  const Coord tile = coord2(TILE_M, TILE_N);
  const Coord element = coord_add(tile_origin(&problem, tile), coord_from_index(threadIdx.x, tile));
  if (!coord_inside(element, coord2(problem.m, problem.n))) {
    return;
  }

  int32_t sum = 0;
  for (int32_t k = 0; k < problem.k; ++k) {
    const int8_t a = problem.a[offset_of(coord2(element.at[ROW], k), problem.lda)];
    const int8_t b = problem.b[offset_of(coord2(element.at[COL], k), problem.ldb)];
    sum = mad(a, b, sum);
  }
  store_sum(&problem, element, sum);
}
// [kernel]

// [launch]
static bool launch(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}

EXPORTED const Kernel coords_kernel = {
    .launch = launch,
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = 1,
    .row_alignment = 1,
    .multiplier = MULTIPLY_MAD,
};
// [launch]
