/** @file
 * The ways in which a persistent kernel's results reach D.
 */
#pragma once

#include "library/kernels/epilogue/unaligned_rows.h"

/** By the TMA, in elements of four bytes or fewer; or by the threads. */
typedef enum { IN_NATIVE_BOXES, IN_NARROW_BOXES, IN_SUBTILES, IN_UNALIGNED_ROWS } StorePath;

/** Boxes take alpha·sum alone, in rows that begin and end at multiples of 16 bytes. A tile must be
 * whole boxes. Subtiles take anything.
 */
static __host__ __device__ __forceinline__ StorePath store_path(const Gemm *problem) {
  const bool rounded = is_narrow(problem);
  const int32_t piece = rounded ? 16 / NARROW_BYTES : 4;
  const bool aligned =
      (uintptr_t)problem->d % 16 == 0 && problem->ldc % piece == 0 && problem->n % piece == 0;
  const bool plain = problem->beta == 0 && !problem->row_scale && !problem->col_scale &&
                     !problem->bias && !problem->relu;
  const bool fits =
      rounded ? WARP_N * NARROW_BYTES % BOX_ROW_BYTES == 0 : problem->out_type == NATIVE_OUT;
  if (aligned && plain && fits) {
    return rounded ? IN_NARROW_BOXES : IN_NATIVE_BOXES;
  }
  return IN_SUBTILES;
}

/** The first of a warp's subtiles that can wait in registers, to be stored under the next tile.
 *
 * A thread has 224 registers for the two tiles. The threads' own stores need more than boxes do.
 */
static __device__ __forceinline__ int first_deferred(StorePath path) {
  const int deferred = min((224 - WGMMA_SHARE) / SUBTILE_SHARE, (int)ROW_SUBTILES);
  return ROW_SUBTILES - (path == IN_SUBTILES ? deferred * 2 / 3 : deferred);
}

/** Stores a warp's subtiles `first` up to `end`, for its tile at `corner`. */
static __device__ __forceinline__ void store_results(StorePath path, const Gemm *problem,
                                                     const TensorMap *d, StoreBuffer *buffer,
                                                     Coord corner, const Accumulators *accumulators,
                                                     int first, int end) {
  if (UNALIGNED_ROWS) {
    store_unaligned(problem, buffer, corner, accumulators, first, end);
  } else if (path == IN_SUBTILES) {
    store_subtiles(problem, &buffer->subtile, corner, accumulators, first, end);
  } else {
    const int size = path == IN_NARROW_BOXES ? NARROW_BYTES : 4;
    store_boxes(size, problem, d, buffer, corner, accumulators, first, end);
  }
}
