/** @file
 * Tuning: the way out for a slab that needs no guards, as nearly every slab does.
 *
 * drain_slab() loads what a quad needs, waits for it, stores, and only then turns to the next.
 * Here every load is under way before the first is used.
 */
#pragma once

enum { SLAB_ROWS = 16, SLAB_COLS = 32, SLAB_PADDING = 8 };

#include "chapters/06_epilogue/slab.h"

enum {
  SLAB_ROUNDS = SLAB_QUADS / WARP_THREADS, ///< Each lane takes this many quads,
  ROUND_ROWS = WARP_THREADS / ROW_QUADS,   ///< one below another, this many rows apart.
};

// [whole]
/** Whether the slab at `corner` lies inside D, with every quad aligned. */
DEVICE_INLINE bool is_whole(const Gemm *problem, Coord corner) {
  return corner.at[ROW] + SLAB_ROWS <= problem->m && corner.at[COL] + SLAB_COLS <= problem->n &&
         problem->ldc % FRAGMENT_WORDS == 0 && is_aligned(problem->d, 16) &&
         is_aligned(problem->c, 16);
}

/** Where this lane's quad of a round lies, counting from `corner`. */
DEVICE_INLINE Coord round_place(Coord corner, int round) {
  const Coord first = coord_add(corner, quad_place(threadIdx.x % WARP_THREADS));
  return coord_add(first, coord2(round * ROUND_ROWS, 0));
}

/** A whole slab, as s32. */
DEVICE_INLINE void drain_whole_ints(const Gemm *problem, const LinearScaling *scaling,
                                    const Slab *slab, Coord corner) {
  IntFragment c[SLAB_ROUNDS];
  UNROLL
  for (int round = 0; round < SLAB_ROUNDS; ++round) {
    const int64_t byte = 4 * offset_of(round_place(corner, round), problem->ldc);
    c[round] = scaling->reads_c ? load_fragment(GLOBAL, 16, (const int8_t *)problem->c + byte).ints
                                : ints_fill(0);
  }
  UNROLL
  for (int round = 0; round < SLAB_ROUNDS; ++round) {
    const int64_t byte = 4 * offset_of(round_place(corner, round), problem->ldc);
    const IntFragment sums = slab_quad(slab, round_place(coord2(0, 0), round));
    const ByteFragment d = {.ints = combine_ints(scaling, sums, c[round])};
    store_fragment(GLOBAL, 16, (int8_t *)problem->d + byte, d);
  }
}
// [whole]

/** What to_bytes() gives, in two instructions. */
DEVICE_INLINE ByteFragment to_bytes_in_pairs(FloatFragment values) {
  if (NARROW_BYTES > 1) { // chapter 17's rounds in pairs already
    return to_bytes(values);
  }
  const uint32_t low = round_pair_to_s8(values.at[0], values.at[1]);
  const uint32_t high = round_pair_to_s8(values.at[2], values.at[3]);
  return (ByteFragment){{low | high << 16}};
}

/** A whole slab, as f32 or s8. A lane keeps to its four columns, so it loads their values once. */
DEVICE_INLINE void drain_whole_floats(const Gemm *problem, const LinearScaling *scaling,
                                      const Slab *slab, Coord corner) {
  const bool bytes = problem->out_type == NARROW_TYPE;
  const Quad columns = {round_place(corner, 0), 0, FRAGMENT_WORDS};
  const FloatFragment col_scales = column_values(problem->col_scale, columns, 1.0F);
  const FloatFragment biases = column_values(problem->bias, columns, 0.0F);
  float row_scale[SLAB_ROUNDS];
  ByteFragment c[SLAB_ROUNDS] = {{{0}}};
  UNROLL
  for (int round = 0; round < SLAB_ROUNDS; ++round) {
    const Coord place = round_place(corner, round);
    const int64_t offset = offset_of(place, problem->ldc);
    row_scale[round] = problem->row_scale ? problem->row_scale[place.at[ROW]] : 1.0F;
    if (scaling->reads_c && bytes) {
      load_piece(GLOBAL, 4 * NARROW_BYTES, (const int8_t *)problem->c + NARROW_BYTES * offset, 0,
                 &c[round]);
    } else if (scaling->reads_c) {
      load_piece(GLOBAL, 16, (const int8_t *)problem->c + 4 * offset, 0, &c[round]);
    }
  }
  UNROLL
  for (int round = 0; round < SLAB_ROUNDS; ++round) {
    const int64_t offset = offset_of(round_place(corner, round), problem->ldc);
    const FloatFragment factors = float_factors(scaling, row_scale[round], col_scales);
    const FloatFragment sums = sums_as_floats(slab_quad(slab, round_place(coord2(0, 0), round)));
    const FloatFragment old = bytes && scaling->reads_c ? from_bytes(c[round]) : c[round].floats;
    const FloatFragment biased = floats_add(combine_floats(scaling, factors, sums, old), biases);
    const FloatFragment d = problem->relu ? relu(biased) : biased;
    if (bytes) {
      store_piece(GLOBAL, 4 * NARROW_BYTES, (int8_t *)problem->d + NARROW_BYTES * offset, 0,
                  to_bytes_in_pairs(d));
    } else {
      store_piece(GLOBAL, 16, (int8_t *)problem->d + 4 * offset, 0, (ByteFragment){.floats = d});
    }
  }
}
