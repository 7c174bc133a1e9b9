/** @file
 * Layer 6, the last mile: from four neighbouring sums to four elements of D, in any output type.
 */
#pragma once

#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"
#include "chapters/06_epilogue/types.h"

/** Up to four neighbours in a row of C or D. */
typedef struct {
  Coord first;
  int64_t offset; ///< Of the first, in elements.
  int32_t count;  ///< Fewer than four at the right edge.
} Quad;

/** The quad that begins at `first`, in an M × N matrix with this leading dimension. */
DEVICE_INLINE Quad quad_at(const Gemm *problem, Coord first, int32_t leading) {
  return (Quad){first, offset_of(first, leading), min(problem->n - first.at[COL], FRAGMENT_WORDS)};
}

/** A quad's elements of `size` bytes, packed in a fragment. One load, if ldc lets it be aligned. */
DEVICE_INLINE ByteFragment load_quad(const void *matrix, Quad quad, int size) {
  const int8_t *from = (const int8_t *)matrix + quad.offset * size;
  return is_aligned(from, FRAGMENT_WORDS * size)
             ? load_guarded(GLOBAL, FRAGMENT_WORDS * size, from, quad.count * size)
             : load_guarded(GLOBAL, size, from, quad.count * size);
}

/** The reverse of load_quad(). */
DEVICE_INLINE void store_quad(void *matrix, Quad quad, int size, ByteFragment values) {
  int8_t *to = (int8_t *)matrix + quad.offset * size;
  if (is_aligned(to, FRAGMENT_WORDS * size)) {
    store_guarded(GLOBAL, FRAGMENT_WORDS * size, to, values, quad.count * size);
  } else {
    store_guarded(GLOBAL, size, to, values, quad.count * size);
  }
}

/** A per-column vector's values for a quad, or `absent` where there is no vector. */
DEVICE_INLINE FloatFragment column_values(const float *vector, Quad quad, float absent) {
  if (!vector) {
    return floats_fill(absent);
  }
  const int8_t *from = (const int8_t *)&vector[quad.first.at[COL]];
  return load_guarded(GLOBAL, 4, from, quad.count * 4).floats;
}

/** A quad of C as floats, whether C holds floats or bytes. */
DEVICE_INLINE FloatFragment load_c_as_floats(const Gemm *problem, Quad quad) {
  if (problem->out_type == OUT_F32) {
    return load_quad(problem->c, quad, 4).floats;
  }
  return from_bytes(load_quad(problem->c, quad, NARROW_BYTES));
}

// [floats]
/** The whole epilogue in floating point: scales, C, bias, ReLU. */
DEVICE_INLINE FloatFragment float_results(const Gemm *problem, const LinearScaling *scaling,
                                          Quad quad, FloatFragment sums) {
  const float row_scale = problem->row_scale ? problem->row_scale[quad.first.at[ROW]] : 1.0F;
  const FloatFragment factors =
      float_factors(scaling, row_scale, column_values(problem->col_scale, quad, 1.0F));
  const FloatFragment scaled =
      scaling->reads_c ? combine_floats(scaling, factors, sums, load_c_as_floats(problem, quad))
                       : scale_floats(factors, sums);
  const FloatFragment biased = floats_add(scaled, column_values(problem->bias, quad, 0.0F));
  return problem->relu ? relu(biased) : biased;
}
// [floats]

// [finish]
/** Turns the sums of element `first` and its three right-hand neighbours into D. */
DEVICE_INLINE void finish_quad(const Gemm *problem, const LinearScaling *scaling, Coord first,
                               IntFragment sums) {
  if (!coord_inside(first, coord2(problem->m, problem->n))) {
    return;
  }
  const Quad quad = quad_at(problem, first, problem->ldc);

  if (problem->out_type == OUT_S32) {
    const IntFragment d = scaling->reads_c
                              ? combine_ints(scaling, sums, load_quad(problem->c, quad, 4).ints)
                              : scale_ints(scaling, sums);
    store_quad(problem->d, quad, 4, (ByteFragment){.ints = d});
    return;
  }
  const FloatFragment d = float_results(problem, scaling, quad, sums_as_floats(sums));
  if (problem->out_type == OUT_F32) {
    store_quad(problem->d, quad, 4, (ByteFragment){.floats = d});
  } else {
    store_quad(problem->d, quad, NARROW_BYTES, to_bytes(d));
  }
}
// [finish]
