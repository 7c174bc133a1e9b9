// Lab 07. The assignment is chapters/07_pipeline/lab/assignment.md.
//
//     build/lab check 07
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// Chapter 5's kernel, with room for two buffers.
enum { THREAD_M = 4, THREAD_N = 4, LANES_M = 4, LANES_N = 8, WARPS_M = 2, WARPS_N = 1 };
enum { TILE_K = 64, ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/outer_product.h"

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles buffers[2];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  Accumulators accumulators = {{{0}}};

#ifdef STARTER
  // TODO: use both buffers, and one barrier for each step.
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    store_tiles(&buffers[0], &staged);
    __syncthreads();
    multiply_tiles(&accumulators, &buffers[0]);
    __syncthreads();
#else
  StagingRegisters staged = load_tiles(&iterator, 0, problem.k);
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    Tiles *tiles = &buffers[k / TILE_K % 2];
    store_tiles(tiles, &staged);
    __syncthreads();
    staged = load_tiles(&iterator, k + TILE_K, problem.k - k - TILE_K);
    multiply_tiles(&accumulators, tiles);
#endif
  }
  store_accumulators(&problem, origin, &accumulators);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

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
  for (int32_t step = 0; step * TILE_K < problem.k; ++step) {
    __syncthreads();
#ifdef STARTER
    copy_step(&buffers[(step + 1) % 2], &iterator, (step + 1) * TILE_K, problem.k); // a step ahead
    multiply_tiles(&accumulators, &buffers[step % 2]);
#else
    const int32_t next = (step + 1) * TILE_K;
    const StagingRegisters staged = load_tiles(&iterator, next, problem.k - next);
    multiply_tiles(&accumulators, &buffers[step % 2]);
    store_tiles(&buffers[(step + 1) % 2], &staged);
#endif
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

#ifndef STARTER
// One step of one tile. The loading is always a step ahead of the multiplying.
typedef struct {
  uint32_t tile;
  int32_t k;
} Step;

static __device__ __forceinline__ Step step_after(const Gemm *problem, Step step) {
  const Step along = {step.tile, step.k + TILE_K};
  const Step onward = {step.tile + gridDim.x, 0};
  return along.k < problem->k ? along : onward;
}

// After the last tile, nothing is valid, and so nothing is loaded.
static __device__ __forceinline__ StagingRegisters load_step(const Gemm *problem, Step step) {
  const TileIterator iterator = tile_iterator(problem, origin_of(problem, step.tile), copy_row());
  return load_tiles(&iterator, step.k, step.tile < tile_count(problem) ? problem->k - step.k : 0);
}

#endif
static __global__ void gemm(const Gemm problem) {
#ifdef STARTER
  // TODO: about 35 lines, with the functions that it calls.
#else
  __shared__ Tiles buffers[2];
  const Accumulators zeros = {{{0}}};
  Accumulators accumulators = zeros;
  Step step = {blockIdx.x, 0};
  StagingRegisters staged = load_step(&problem, step);

  for (int32_t iteration = 0; step.tile < tile_count(&problem); ++iteration) {
    Tiles *tiles = &buffers[iteration % 2];
    store_tiles(tiles, &staged);
    __syncthreads();
    const Step next = step_after(&problem, step);
    staged = load_step(&problem, next);
    multiply_tiles(&accumulators, tiles);
    if (next.tile != step.tile) {
      store_accumulators(&problem, origin_of(&problem, step.tile), &accumulators);
      accumulators = zeros;
    }
    step = next;
  }
#endif
}

bool launch_part(const Gemm *problem) {
  return launch_kernel(gemm, resident_blocks(), BLOCK_THREADS, 0, problem);
}
#endif
