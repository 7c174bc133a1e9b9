/** @file
 * What `nvcuda::wmma` does, for every shape and type.
 *
 * Which lane holds which element is the hardware's secret. Here an operand is dealt out as
 * `ldmatrix` would read it, and an accumulator as `mma.sync` holds one, so that the counts are
 * fair.
 */
#pragma once

#include "common/sim/numbers.h"

SIM_BEGIN_C
/** One lane's part of a matrix that a warp holds. */
typedef struct {
  void *elements;
  SimNumber number;
  int element_bytes;
  int rows, cols;
  bool is_accumulator, is_col_major;
} SimFragment;

/** `load_matrix_sync`. */
void sim_load_fragment(const SimFragment *fragment, const void *matrix, unsigned stride);

/** `store_matrix_sync`. */
void sim_store_fragment(const SimFragment *fragment, void *matrix, unsigned stride);

/** `mma_sync`: d = a·b + c. */
void sim_multiply_fragments(const SimFragment *d, const SimFragment *a, const SimFragment *b,
                            const SimFragment *c, bool saturate);
SIM_END_C
