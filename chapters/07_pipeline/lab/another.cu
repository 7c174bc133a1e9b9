// Lab 07: the graded parts, solved in another way.
#include "common/lab/part.h"

#ifdef PART_BUG
// Two buffers, one barrier for each step, and the right answer. But it is no faster.
enum { THREAD_M = 4, THREAD_N = 2, LANES_M = 4, LANES_N = 8, WARPS_M = 1, WARPS_N = 1 };
enum { TILE_K = 32, ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/outer_product.h"

static __device__ __forceinline__ void copy_step(Tiles *tiles, const TileIterator *iterator,
                                                 int32_t k, int32_t depth) {
  const StagingRegisters staged = load_tiles(iterator, k, depth - k);
  store_tiles(tiles, &staged);
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles buffers[2];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  Accumulators accumulators = {{{0}}};

  copy_step(&buffers[0], &iterator, 0, problem.k);
  StagingRegisters waiting = load_tiles(&iterator, TILE_K, problem.k - TILE_K);
  for (int32_t step = 0; step * TILE_K < problem.k; ++step) {
    __syncthreads();
    multiply_tiles(&accumulators, &buffers[step % 2]);
    store_tiles(&buffers[(step + 1) % 2], &waiting);
    waiting = load_tiles(&iterator, (step + 2) * TILE_K, problem.k - (step + 2) * TILE_K);
  }
  store_accumulators(&problem, origin, &accumulators);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_TASK
// A few blocks take one tile of D after another, and their pipeline never runs dry.
enum { THREAD_M = 4, THREAD_N = 4, LANES_M = 4, LANES_N = 8, WARPS_M = 4, WARPS_N = 2 };
enum { TILE_K = 64, ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/outer_product.h"

// The top left of tile `number` of D. A block takes blockIdx.x, then gridDim.x further on, and so
// on.
static __device__ __forceinline__ Coord origin_of(const Gemm *problem, uint32_t number) {
  const Coord tile = coord2(TILE_M, TILE_N);
  return coord_mul(coord_from_index(number, tile_grid(problem, tile)), tile);
}

static __device__ __forceinline__ uint32_t tile_count(const Gemm *problem) {
  return (uint32_t)coord_count(tile_grid(problem, coord2(TILE_M, TILE_N)));
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles buffers[2];
  int32_t full = 0;
  TileIterator iterator = tile_iterator(&problem, origin_of(&problem, blockIdx.x), copy_row());
  const StagingRegisters first = load_tiles(&iterator, 0, problem.k);
  store_tiles(&buffers[full], &first);
  for (uint32_t tile = blockIdx.x; tile < tile_count(&problem); tile += gridDim.x) {
    Accumulators accumulators = {{{0}}};
    for (int32_t k = TILE_K; k < problem.k + TILE_K; k += TILE_K) {
      __syncthreads();
      const bool crosses = k >= problem.k;
      if (crosses) { // past the last tile, its own first step will do
        const uint32_t next = tile + gridDim.x;
        iterator = tile_iterator(
            &problem, origin_of(&problem, next < tile_count(&problem) ? next : tile), copy_row());
      }
      const StagingRegisters staged =
          load_tiles(&iterator, crosses ? 0 : k, problem.k - (crosses ? 0 : k));
      multiply_tiles(&accumulators, &buffers[full]);
      full = 1 - full;
      store_tiles(&buffers[full], &staged);
    }
    store_accumulators(&problem, origin_of(&problem, tile), &accumulators);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_kernel(gemm, resident_blocks(), BLOCK_THREADS, 0, problem);
}
#endif
