/** @file
 * Layer 6, the exchange: a warp's lanes trade their scattered sums for runs of neighbours.
 *
 * Needs what thread_mma.h needs.
 */
#pragma once

#include "chapters/04_thread_mma/thread_mma.h"
#include "chapters/06_epilogue/output.h"

// [slab]
enum {
  SLAB_THREAD_ROWS = THREAD_M / 2, ///< Half at a time, to fit in the tiles' space.
  SLAB_ROWS = SLAB_THREAD_ROWS * LANES_M,
  ROW_QUADS = WARP_N / FRAGMENT_WORDS,
};
static_assert(THREAD_M % SLAB_THREAD_ROWS == 0 && SLAB_ROWS * ROW_QUADS % WARP_THREADS == 0,
              "the sums must make whole slabs, and a slab whole rounds of quads");

/** Some rows of one warp's sums, in shared memory. The padding gives each lane its own bank. */
typedef struct {
  alignas(16) int32_t at[SLAB_ROWS][WARP_N + LANES_N];
} Slab;

/** A slab for each warp. */
typedef struct {
  Slab of_warp[BLOCK_THREADS / WARP_THREADS];
} Slabs;
// [slab]

// [exchange]
/** Lays this thread's rows from `first_row` on into the slab, in the order that they have in D. */
DEVICE_INLINE void fill_slab(Slab *slab, const Sums *sums, int first_row) {
  UNROLL
  for (int row = 0; row < SLAB_THREAD_ROWS; ++row) {
    UNROLL
    for (int col = 0; col < THREAD_N; ++col) {
      const Coord place = coord_sub(sum_place(row, col), warp_corner());
      slab->at[place.at[ROW]][place.at[COL]] = sums->at[first_row + row][col];
    }
  }
}

/** Sends a slab to D at `corner`. Neighbouring lanes take neighbouring quads. */
DEVICE_INLINE void drain_slab(const Gemm *problem, const LinearScaling *scaling, const Slab *slab,
                              Coord corner) {
  KEEP_ROLLED
  for (uint32_t quad = threadIdx.x % WARP_THREADS; quad < SLAB_ROWS * ROW_QUADS;
       quad += WARP_THREADS) {
    const Coord place =
        coord_mul(coord_from_index(quad, coord2(SLAB_ROWS, ROW_QUADS)), coord2(1, FRAGMENT_WORDS));
    const int8_t *from = (const int8_t *)&slab->at[place.at[ROW]][place.at[COL]];
    finish_quad(problem, scaling, coord_add(corner, place), load_fragment(SHARED, 16, from).ints);
  }
}

/** Turns the block's sums into the tile of D at `origin`. */
DEVICE_INLINE void epilogue(const Gemm *problem, Coord origin, const Sums *sums, Slabs *slabs) {
  const LinearScaling scaling = linear_scaling(problem);
  const Coord corner = coord_add(origin, warp_corner());
  Slab *slab = &slabs->of_warp[threadIdx.x / WARP_THREADS];
  UNROLL
  for (int row = 0; row < THREAD_M; row += SLAB_THREAD_ROWS) {
    fill_slab(slab, sums, row);
    __syncwarp();
    drain_slab(problem, &scaling, slab, coord_add(corner, coord2(row * LANES_M, 0)));
    __syncwarp();
  }
}
// [exchange]
