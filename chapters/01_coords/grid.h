/** @file
 * Layer 1, applied to a GEMM: which tile of D a block owns, and where an element lies in memory.
 */
#pragma once

#include "chapters/01_coords/coord.h"
#include "common/gemm.h"

// [grid]
/** How many tiles cover D, down and across. The last ones may hang over its edge. */
static __host__ __device__ __forceinline__ Coord tile_grid(const Gemm *problem, Coord tile) {
  const Coord almost_a_tile = coord_sub(tile, coord_fill(2, 1));
  return coord_div(coord_add(coord2(problem->m, problem->n), almost_a_tile), tile);
}

/** The top left element of this block's tile. */
static __device__ __forceinline__ Coord tile_origin(const Gemm *problem, Coord tile) {
  return coord_mul(coord_from_index(blockIdx.x, tile_grid(problem, tile)), tile);
}

/** Launches one block for each tile of D. */
static inline bool launch_tiles(KernelFunction function, Coord tile, int32_t threads,
                                const Gemm *problem) {
  return launch_kernel(function, coord_count(tile_grid(problem, tile)), threads, 0, problem);
}
// [grid]

// [offset]
/** The offset of an element, in a matrix whose rows begin `leading` elements apart. */
static __device__ __forceinline__ int64_t offset_of(Coord element, int32_t leading) {
  return coord_dot(element, coord2(leading, 1), 0);
}

/** Writes one sum to D, unless the element lies past D's edge. */
static __device__ __forceinline__ void store_sum(const Gemm *problem, Coord element, int32_t sum) {
  if (coord_inside(element, coord2(problem->m, problem->n))) {
    ((int32_t *)problem->d)[offset_of(element, problem->ldc)] = sum;
  }
}
// [offset]
