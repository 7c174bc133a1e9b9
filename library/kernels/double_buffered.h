/** @file
 * The simt family's kernel: chapter 7's, for any type.
 *
 * Include the tiles first: Tiles, first_row(), store_tiles(), lane_place() and outer_product().
 */
#pragma once

#include "library/kernel_table.h"

static_assert(STAGES == 2 && CLUSTER_BLOCKS == 1, "this family has two buffers, and no clusters");

enum { SUBTILE_ROWS = THREAD_M / 2 * LANES_M, SUBTILE_COLS = WARP_N, SUBTILE_PADDING = LANES_N };

#include "library/kernels/epilogue/subtile.h"

typedef union {
  Tiles buffers[2];
  Subtile subtiles[BLOCK_THREADS / WARP_THREADS];
} SharedMemory;

/** Multiplies one buffer while the other is filled. */
static __device__ __forceinline__ void take_step(Accumulators *accumulators, const Tiles *full,
                                                 Tiles *empty, TileIterator *iterator) {
  advance(iterator, -TILE_K);
  const StagingRegisters staged = load_tiles(iterator, 0, TILE_K);
#pragma unroll
  for (int fragment = 0; fragment < ROW_FRAGMENTS; ++fragment) {
    outer_product(accumulators, full, fragment);
  }
  store_tiles(empty, &staged);
  __syncthreads();
}

// [loop]
/** Adds up all of K, which must not be 0. It goes backward, from the ragged end. */
static __device__ __forceinline__ void main_loop(Accumulators *accumulators, Tiles buffers[2],
                                                 const Gemm *problem, Coord origin) {
  int32_t steps = (problem->k - 1) / TILE_K;
  TileIterator iterator = tile_iterator(problem, origin, first_row());
  advance(&iterator, steps * TILE_K);
  const StagingRegisters ragged = load_tiles(&iterator, 0, problem->k - steps * TILE_K);
  store_tiles(&buffers[0], &ragged);
  __syncthreads();

#pragma unroll 1
  for (; steps >= 2; steps -= 2) {
    take_step(accumulators, &buffers[0], &buffers[1], &iterator);
    take_step(accumulators, &buffers[1], &buffers[0], &iterator);
  }
  if (steps == 1) {
    take_step(accumulators, &buffers[0], &buffers[1], &iterator);
  }
#pragma unroll 1
  for (int fragment = 0; fragment < ROW_FRAGMENTS; ++fragment) { // nothing is left to load
    outer_product(accumulators, &buffers[steps == 1], fragment);
  }
}
// [loop]

/** Turns the warp's accumulators into its tile of D, which is at `corner`, half at a time. */
static __device__ __forceinline__ void
epilogue(const Gemm *problem, Coord corner, const Accumulators *accumulators, Subtile *subtile) {
  const LinearScaling scaling = linear_scaling(problem);
#pragma unroll
  for (int top = 0; top < THREAD_M; top += THREAD_M / 2) {
#pragma unroll
    for (int i = 0; i < THREAD_M / 2 * THREAD_N; ++i) {
      const Coord place =
          coord_add(lane_place(), coord2(i / THREAD_N * LANES_M, i % THREAD_N * LANES_N));
      subtile->at[place.at[ROW]][place.at[COL]] =
          accumulators->at[top + i / THREAD_N][i % THREAD_N];
    }
    __syncwarp();
    drain_subtile(problem, &scaling, subtile, coord_add(corner, coord2(top * LANES_M, 0)));
    __syncwarp();
  }
}

// [kernel]
static __global__ void __launch_bounds__(BLOCK_THREADS, BLOCKS_PER_SM) gemm(const Gemm problem) {
  __shared__ SharedMemory shared;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  Accumulators accumulators = {{{0}}};

  if (problem.k != 0) {
    main_loop(&accumulators, shared.buffers, &problem, origin);
  }
  __syncthreads(); // all have read the tiles, so the subtiles may overwrite them
  epilogue(&problem, coord_add(origin, warp_corner()), &accumulators,
           &shared.subtiles[threadIdx.x / WARP_THREADS]);
}
// [kernel]

static bool launch(const Batch *batch) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, &batch->problem);
}

EXPORTED const KernelInstance KERNEL_NAME = {
    .launch = launch,
    TYPE_AND_TILE,
    .family = "simt",
    .multiplier = SIMT_MULTIPLIER,
    .shared_bytes = sizeof(SharedMemory),
    .cluster_blocks = 1,
};
