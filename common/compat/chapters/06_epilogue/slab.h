/** @file
 * Layer 6, the slab: a piece of D in shared memory, which a warp sends out in quads.
 *
 * Define SLAB_ROWS, SLAB_COLS and SLAB_PADDING first.
 */
#pragma once

#include "chapters/06_epilogue/output.h"

// [slab]
enum { ROW_QUADS = SLAB_COLS / FRAGMENT_WORDS, SLAB_QUADS = SLAB_ROWS * ROW_QUADS };

/** Some rows of one warp's sums, in the order that they have in D. */
typedef struct {
  alignas(16) int32_t at[SLAB_ROWS][SLAB_COLS + SLAB_PADDING];
} Slab;

/** Where a quad begins in a slab. Neighbouring lanes take neighbouring quads. */
DEVICE_INLINE Coord quad_place(uint32_t quad) {
  const Coord place = coord_from_index(quad, coord2(SLAB_ROWS, ROW_QUADS));
  return coord_mul(place, coord2(1, FRAGMENT_WORDS));
}

/** The quad of sums at `place`. */
DEVICE_INLINE IntFragment slab_quad(const Slab *slab, Coord place) {
  return load_fragment(SHARED, 16, (const int8_t *)&slab->at[place.at[ROW]][place.at[COL]]).ints;
}

/** Sends a slab to D at `corner`. */
DEVICE_INLINE void drain_slab(const Gemm *problem, const LinearScaling *scaling, const Slab *slab,
                              Coord corner) {
  KEEP_ROLLED
  for (uint32_t quad = threadIdx.x % WARP_THREADS; quad < SLAB_QUADS; quad += WARP_THREADS) {
    const Coord place = quad_place(quad);
    finish_quad(problem, scaling, coord_add(corner, place), slab_quad(slab, place));
  }
}
// [slab]
static_assert(SLAB_QUADS % WARP_THREADS == 0, "a slab must be whole rounds of quads");
