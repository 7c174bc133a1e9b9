/** @file
 * Chapter 16: the kernel of chapter 7, on floats.
 *
 *     make build/cpu/16_fp32 && build/cpu/16_fp32
 */
#ifndef MULTIPLIER // chapter 17 brings other instructions
#include "chapters/16_fp32/fma.h"
#endif

#ifndef ALONG_K
// [shape]
enum { THREAD_M = 8, THREAD_N = 8 }; // sums per thread
enum { LANES_M = 4, LANES_N = 8 };   // threads per warp
enum { WARPS_M = 4, WARPS_N = 2 };   // warps per block
enum { TILE_K = 64 };                // bytes, so 16 floats
#ifndef RESIDENT_BLOCKS
#define RESIDENT_BLOCKS 2 // which leaves each thread 128 registers
#endif

#include "chapters/16_fp32/turned_tiles.h"
// [shape]
#endif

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
  Sums sums = {{{0}}}; // the bits of 0.0, too

  multiply_pipelined(&sums, shared.buffers, &problem, origin);
  __syncthreads(); // all have read the tiles, so the slabs may overwrite them
  epilogue(&problem, origin, &sums, &shared.slabs);
}
// [kernel]

static bool launch(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}

EXPORTED const Kernel fp32_kernel = {
    .launch = launch,
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = TILE_K,
    .row_alignment = ACCESS_BYTES,
    .multiplier = MULTIPLIER,
    .has_epilogue = true,
};
