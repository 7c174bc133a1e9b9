/** @file
 * Layer 6, the epilogue subtile: a piece of D in shared memory, which a warp sends out in vectors.
 *
 * Define SUBTILE_ROWS, SUBTILE_COLS and SUBTILE_PADDING first.
 */
#pragma once

#include "chapters/06_epilogue/output_op.h"

// [subtile]
enum { ROW_VECTORS = SUBTILE_COLS / FRAGMENT_WORDS, SUBTILE_VECTORS = SUBTILE_ROWS * ROW_VECTORS };

/** Some rows of one warp's accumulators, in the order that they have in D. */
typedef struct {
  alignas(16) int32_t at[SUBTILE_ROWS][SUBTILE_COLS + SUBTILE_PADDING];
} Subtile;

/** Where a vector begins in a subtile. Neighbouring lanes take neighbouring vectors. */
static __device__ __forceinline__ Coord vector_place(uint32_t number) {
  const Coord place = coord_from_index(number, coord2(SUBTILE_ROWS, ROW_VECTORS));
  return coord_mul(place, coord2(1, FRAGMENT_WORDS));
}

/** The four sums at `place`. */
static __device__ __forceinline__ IntFragment subtile_vector(const Subtile *subtile, Coord place) {
  return load_fragment(SHARED, 16, (const int8_t *)&subtile->at[place.at[ROW]][place.at[COL]]).ints;
}

/** Sends a subtile to D at `corner`. */
static __device__ __forceinline__ void drain_subtile(const Gemm *problem,
                                                     const LinearScaling *scaling,
                                                     const Subtile *subtile, Coord corner) {
#pragma unroll 1
  for (uint32_t i = threadIdx.x % WARP_THREADS; i < SUBTILE_VECTORS; i += WARP_THREADS) {
    const Coord place = vector_place(i);
    finish_vector(problem, scaling, coord_add(corner, place), subtile_vector(subtile, place));
  }
}
// [subtile]
static_assert(SUBTILE_VECTORS % WARP_THREADS == 0, "every lane must have as many vectors");
