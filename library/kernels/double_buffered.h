/** @file
 * The main loop of the simt families: chapter 7's, for any type.
 *
 * Include the tiles first: Tiles, first_row(), store_tiles(), lane_place() and outer_product().
 */
#pragma once

static_assert(STAGES == 2, "this loop has two buffers");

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
