/** @file
 * Chapter 6's epilogue subtile, for any type.
 *
 * Define SUBTILE_ROWS, SUBTILE_COLS and SUBTILE_PADDING first.
 */
#pragma once

#include "library/kernels/epilogue/output_op.h"

enum {
  ROW_VECTORS = SUBTILE_COLS / FRAGMENT_WORDS,
  SUBTILE_VECTORS = SUBTILE_ROWS * ROW_VECTORS,
  LANE_VECTORS = SUBTILE_VECTORS / WARP_THREADS, ///< Each lane stores this many vectors,
  ROWS_APART = WARP_THREADS / ROW_VECTORS,       ///< one below another, so far apart.
};
static_assert(SUBTILE_VECTORS % WARP_THREADS == 0, "every lane must have as many vectors");
static_assert(sizeof(Accumulator) == 4, "four accumulators must fill a fragment");

/** Some rows of one warp's accumulators, in the order that they have in D. */
typedef struct {
  alignas(16) Accumulator at[SUBTILE_ROWS][SUBTILE_COLS + SUBTILE_PADDING];
} Subtile;

/** Where a vector begins in a subtile. */
static __device__ __forceinline__ Coord vector_place(uint32_t number) {
  return coord2((int32_t)(number / ROW_VECTORS), (int32_t)(number % ROW_VECTORS) * FRAGMENT_WORDS);
}

/** The four accumulators at `place`. */
static __device__ __forceinline__ ByteFragment subtile_vector(const Subtile *subtile, Coord place) {
  return load_fragment(SHARED, 16, (const int8_t *)&subtile->at[place.at[ROW]][place.at[COL]]);
}

/** Sends any subtile to D at `corner`. */
static __device__ __forceinline__ void drain_subtile(const Gemm *problem,
                                                     const LinearScaling *scaling,
                                                     const Subtile *subtile, Coord corner) {
#pragma unroll 1
  for (uint32_t i = threadIdx.x % WARP_THREADS; i < SUBTILE_VECTORS; i += WARP_THREADS) {
    const Coord place = vector_place(i);
    finish_vector(problem, scaling, coord_add(corner, place), subtile_vector(subtile, place));
  }
}

/** Whether the subtile at `corner` lies inside D, with every vector aligned. */
static __device__ __forceinline__ bool is_interior(const Gemm *problem, Coord corner) {
  return corner.at[ROW] + SUBTILE_ROWS <= problem->m &&
         corner.at[COL] + SUBTILE_COLS <= problem->n && problem->ldc % FRAGMENT_WORDS == 0 &&
         is_aligned(problem->d, 16) && is_aligned(problem->c, 16);
}

/** Where this lane's vector `i` lies, counting from `corner`. */
static __device__ __forceinline__ Coord lane_vector(Coord corner, int i) {
  const Coord first = coord_add(corner, vector_place(threadIdx.x % WARP_THREADS));
  return coord_add(first, coord2(i * ROWS_APART, 0));
}

/** Sends an interior subtile, as exact integers or by way of floats. Every load is under way before
 * the first is used. A lane keeps to its four columns, so it loads their values once.
 */
static __device__ __forceinline__ void drain_interior(bool exact, const Gemm *problem,
                                                      const LinearScaling *scaling,
                                                      const Subtile *subtile, Coord corner) {
  const bool rounded = !exact && is_narrow(problem);
  const OutputVector columns = {lane_vector(corner, 0), 0, FRAGMENT_WORDS};
  const FloatFragment col_scales = column_values(exact ? NULL : problem->col_scale, columns, 1.0F);
  const FloatFragment biases = column_values(exact ? NULL : problem->bias, columns, 0.0F);
  float row_scale[LANE_VECTORS];
  ByteFragment c[LANE_VECTORS] = {{{0}}};
#pragma unroll
  for (int i = 0; i < LANE_VECTORS; ++i) {
    const int64_t offset = offset_of(lane_vector(corner, i), problem->ldc);
    const int8_t *from = (const int8_t *)problem->c;
    row_scale[i] = exact ? 1.0F : row_scale_of(problem, lane_vector(corner, i).at[ROW]);
    if (scaling->reads_c && rounded) {
      load_piece(GLOBAL, 4 * NARROW_BYTES, from + NARROW_BYTES * offset, 0, &c[i]);
    } else if (scaling->reads_c) {
      load_piece(GLOBAL, 16, from + 4 * offset, 0, &c[i]);
    }
  }
#pragma unroll
  for (int i = 0; i < LANE_VECTORS; ++i) {
    const int64_t offset = offset_of(lane_vector(corner, i), problem->ldc);
    const ByteFragment accumulators = subtile_vector(subtile, lane_vector(coord2(0, 0), i));
    ByteFragment d;
    if (exact) {
      d.ints = combine_ints(scaling, accumulators.ints, c[i].ints);
    } else {
      const FloatFragment factors = float_factors(scaling, row_scale[i], col_scales);
      const FloatFragment old = rounded && scaling->reads_c ? widen(c[i]) : c[i].floats;
      d.floats = activate(
          problem, combine_floats(scaling, factors, accumulator_values(accumulators), old), biases);
    }
    int8_t *to = (int8_t *)problem->d;
    if (rounded) {
      store_piece(GLOBAL, 4 * NARROW_BYTES, to + NARROW_BYTES * offset, 0, narrow(d.floats));
    } else {
      store_piece(GLOBAL, 16, to + 4 * offset, 0, d);
    }
  }
}
