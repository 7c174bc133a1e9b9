/** @file
 * Chapter 7: the kernel of chapter 6, loading its next tiles while it multiplies.
 *
 *     make build/cpu/07_pipeline && build/cpu/07_pipeline
 */
// [shape]
#ifndef THREAD_M
#define THREAD_M 14 // tiles of 112 rows: the lesson explains why
#endif
enum { THREAD_N = 4 };             // sums per thread
enum { LANES_M = 4, LANES_N = 8 }; // threads per warp
enum { WARPS_M = 2, WARPS_N = 2 }; // warps per block
enum { TILE_K = 64, RESIDENT_BLOCKS = 3 };
// [shape]

#include "chapters/07_pipeline/seating.h" // before the layers that it adjusts

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/06_epilogue/epilogue.h"
#include "chapters/07_pipeline/pipeline.h"

// [kernel]
/** The tiles are finished with before the slabs are needed, so they share their memory. */
typedef union {
  Tiles buffers[2];
  Slabs slabs;
} SharedMemory;

static __global__ void __launch_bounds__(BLOCK_THREADS, RESIDENT_BLOCKS) gemm(const Gemm problem) {
  __shared__ SharedMemory shared;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  Sums sums = {{{0}}};

  multiply_pipelined(&sums, shared.buffers, &problem, origin);
  __syncthreads(); // all have read the tiles, so the slabs may overwrite them
  epilogue(&problem, origin, &sums, &shared.slabs);
}
// [kernel]

static bool launch(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}

EXPORTED const Kernel pipeline_kernel = {
    .launch = launch,
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = TILE_K,
    .row_alignment = ACCESS_BYTES,
    .multiplier = MULTIPLIER,
    .has_epilogue = true,
};
