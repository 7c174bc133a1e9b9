/** @file
 * Variant: chapter 5 writes its sums to memory, and a second kernel reads them back to finish them.
 */
#include "chapters/05_dp4a/kernel.cu"
#include "chapters/06_epilogue/output.h"

enum { FINISH_ROWS = 8, FINISH_COLS = WARP_THREADS * FRAGMENT_WORDS }; // a warp takes a row

// [variant]
static __global__ void finish(const Gemm problem) {
  const Coord seat = coord_from_index(threadIdx.x, coord2(FINISH_ROWS, WARP_THREADS));
  const Coord first = coord_add(tile_origin(&problem, coord2(FINISH_ROWS, FINISH_COLS)),
                                coord_mul(seat, coord2(1, FRAGMENT_WORDS)));
  if (coord_inside(first, coord2(problem.m, problem.n))) {
    const LinearScaling scaling = linear_scaling(&problem);
    const Quad sums = quad_at(&problem, first, problem.n);
    finish_quad(&problem, &scaling, first, load_quad(problem.workspace, sums, 4).ints);
  }
}

static bool launch_both(const Gemm *problem) {
  Gemm product = *problem;
  product.d = problem->workspace;
  product.ldc = problem->n;
  return dp4a_kernel.launch(&product) && launch_tiles(finish, coord2(FINISH_ROWS, FINISH_COLS),
                                                      FINISH_ROWS * WARP_THREADS, problem);
}
// [variant]

static size_t bytes_of_sums(const Gemm *problem) {
  return (size_t)problem->m * (size_t)problem->n * sizeof(int32_t);
}

EXPORTED const Kernel epilogue_unfused = {
    .launch = launch_both,
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = TILE_K,
    .row_alignment = ACCESS_BYTES,
    .multiplier = MULTIPLIER,
    .has_epilogue = true,
    .workspace_bytes = bytes_of_sums,
};
