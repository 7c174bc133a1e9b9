// Lab 07: the graded parts, solved in another way.
#include "common/lab/part.h"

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
  Cargo waiting = fetch_tiles(&route, TILE_K, problem.k - TILE_K);
  for (int32_t step = 0; step * TILE_K < problem.k; ++step) {
    __syncthreads();
    multiply_tiles(&sums, &buffers[step % 2]);
    deliver_tiles(&buffers[(step + 1) % 2], &waiting);
    waiting = fetch_tiles(&route, (step + 2) * TILE_K, problem.k - (step + 2) * TILE_K);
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

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles buffers[2];
  int32_t full = 0;
  Route route = plan_route(&problem, origin_of(&problem, blockIdx.x));
  const Cargo first = fetch_tiles(&route, 0, problem.k);
  deliver_tiles(&buffers[full], &first);
  for (uint32_t tile = blockIdx.x; tile < tile_count(&problem); tile += gridDim.x) {
    Sums sums = {{{0}}};
    for (int32_t k = TILE_K; k < problem.k + TILE_K; k += TILE_K) {
      __syncthreads();
      const bool crosses = k >= problem.k;
      if (crosses) { // past the last tile, its own first step will do
        const uint32_t next = tile + gridDim.x;
        route =
            plan_route(&problem, origin_of(&problem, next < tile_count(&problem) ? next : tile));
      }
      const Cargo cargo = fetch_tiles(&route, crosses ? 0 : k, problem.k - (crosses ? 0 : k));
      multiply_tiles(&sums, &buffers[full]);
      full = 1 - full;
      deliver_tiles(&buffers[full], &cargo);
    }
    store_sums(&problem, origin_of(&problem, tile), &sums);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_kernel(gemm, resident_blocks(), BLOCK_THREADS, 0, problem);
}
#endif
