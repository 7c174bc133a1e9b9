/** @file
 * Layer 6, the access: four neighbours in a row of C or D, as one vector.
 */
#pragma once

#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"

/** Up to four neighbours in a row of C or D. */
typedef struct {
  Coord first;
  int64_t offset; ///< Of the first, in elements.
  int32_t count;  ///< Fewer than four at the right edge.
} OutputVector;

/** The vector that begins at `first`, in an M × N matrix with this leading dimension. */
static __device__ __forceinline__ OutputVector vector_at(const Gemm *problem, Coord first,
                                                         int32_t leading) {
  return (OutputVector){first, offset_of(first, leading),
                        min(problem->n - first.at[COL], FRAGMENT_WORDS)};
}

/** A vector's elements of `size` bytes, packed in a fragment. One load, if it is aligned. */
static __device__ __forceinline__ ByteFragment load_vector(const void *matrix, OutputVector vector,
                                                           int size) {
  const int8_t *from = (const int8_t *)matrix + vector.offset * size;
  return is_aligned(from, FRAGMENT_WORDS * size)
             ? load_guarded(GLOBAL, FRAGMENT_WORDS * size, from, vector.count * size)
             : load_guarded(GLOBAL, size, from, vector.count * size);
}

/** The reverse of load_vector(). */
static __device__ __forceinline__ void store_vector(void *matrix, OutputVector vector, int size,
                                                    ByteFragment values) {
  int8_t *to = (int8_t *)matrix + vector.offset * size;
  if (is_aligned(to, FRAGMENT_WORDS * size)) {
    store_guarded(GLOBAL, FRAGMENT_WORDS * size, to, values, vector.count * size);
  } else {
    store_guarded(GLOBAL, size, to, values, vector.count * size);
  }
}

/** The scales or biases of a vector's columns, or `absent` where there are none. */
static __device__ __forceinline__ FloatFragment column_values(const float *values,
                                                              OutputVector vector, float absent) {
  if (!values) {
    return floats_fill(absent);
  }
  const int8_t *from = (const int8_t *)&values[vector.first.at[COL]];
  return load_guarded(GLOBAL, 4, from, vector.count * 4).floats;
}
