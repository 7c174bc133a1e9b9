// Lab 07: the solution.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// Chapter 5's kernel, with room for two buffers.
enum {
  THREAD_M = 4,
  THREAD_N = 4,
  LANES_M = 4,
  LANES_N = 8,
  WARPS_M = 2,
  WARPS_N = 1,
  TILE_K = 64
};

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/thread_mma.h"

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles buffers[2];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  Sums sums = {{{0}}};

  Cargo cargo = fetch_tiles(&route, 0, problem.k);
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    Tiles *tiles = &buffers[k / TILE_K % 2];
    deliver_tiles(tiles, &cargo);
    __syncthreads();
    cargo = fetch_tiles(&route, k + TILE_K, problem.k - k - TILE_K);
    multiply_tiles(&sums, tiles);
  }
  store_sums(&problem, origin, &sums);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_BUG
// Two buffers, one barrier for each step, and the right answer. But it is no faster.
enum {
  THREAD_M = 4,
  THREAD_N = 2,
  LANES_M = 4,
  LANES_N = 8,
  WARPS_M = 1,
  WARPS_N = 1,
  TILE_K = 32
};

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/thread_mma.h"

DEVICE_INLINE void load_step(Tiles *tiles, const Route *route, int32_t k, int32_t depth) {
  const Cargo cargo = fetch_tiles(route, k, depth - k);
  deliver_tiles(tiles, &cargo);
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles buffers[2];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  Sums sums = {{{0}}};

  load_step(&buffers[0], &route, 0, problem.k);
  for (int32_t step = 0; step * TILE_K < problem.k; ++step) {
    __syncthreads();
    const int32_t next = (step + 1) * TILE_K;
    const Cargo cargo = fetch_tiles(&route, next, problem.k - next);
    multiply_tiles(&sums, &buffers[step % 2]);
    deliver_tiles(&buffers[(step + 1) % 2], &cargo);
  }
  store_sums(&problem, origin, &sums);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_TASK
// A few blocks take one tile of D after another, and their pipeline never runs dry.
enum {
  THREAD_M = 4,
  THREAD_N = 4,
  LANES_M = 4,
  LANES_N = 8,
  WARPS_M = 4,
  WARPS_N = 2,
  TILE_K = 64
};

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/thread_mma.h"

// The top left of tile `number` of D. A block takes blockIdx.x, then gridDim.x further on, and so
// on.
DEVICE_INLINE Coord origin_of(const Gemm *problem, uint32_t number) {
  const Coord tile = coord2(TILE_M, TILE_N);
  return coord_mul(coord_from_index(number, tile_grid(problem, tile)), tile);
}

DEVICE_INLINE uint32_t tile_count(const Gemm *problem) {
  return (uint32_t)coord_count(tile_grid(problem, coord2(TILE_M, TILE_N)));
}

// One step of one tile. The fetching is always a step ahead of the multiplying.
typedef struct {
  uint32_t tile;
  int32_t k;
} Step;

DEVICE_INLINE Step step_after(const Gemm *problem, Step step) {
  const Step along = {step.tile, step.k + TILE_K};
  const Step onward = {step.tile + gridDim.x, 0};
  return along.k < problem->k ? along : onward;
}

// After the last tile, nothing is valid, and so nothing is loaded.
DEVICE_INLINE Cargo fetch_step(const Gemm *problem, Step step) {
  const Route route = plan_route(problem, origin_of(problem, step.tile));
  return fetch_tiles(&route, step.k, step.tile < tile_count(problem) ? problem->k - step.k : 0);
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles buffers[2];
  const Sums zeros = {{{0}}};
  Sums sums = zeros;
  Step step = {blockIdx.x, 0};
  Cargo cargo = fetch_step(&problem, step);

  for (int32_t turn = 0; step.tile < tile_count(&problem); ++turn) {
    Tiles *tiles = &buffers[turn % 2];
    deliver_tiles(tiles, &cargo);
    __syncthreads();
    const Step next = step_after(&problem, step);
    cargo = fetch_step(&problem, next);
    multiply_tiles(&sums, tiles);
    if (next.tile != step.tile) {
      store_sums(&problem, origin_of(&problem, step.tile), &sums);
      sums = zeros;
    }
    step = next;
  }
}

bool launch_part(const Gemm *problem) {
  return launch_kernel(gemm, resident_blocks(), BLOCK_THREADS, 0, problem);
}
#endif
