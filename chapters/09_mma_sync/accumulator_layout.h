/** @file
 * Which lane holds which accumulator, after mma.sync.
 */
#pragma once

#include "chapters/01_coords/coord.h"

// [place]
/** How far a lane's accumulator `i` lies from its first: a pair, the pair 8 rows down, and so on.
 */
static __device__ __forceinline__ Coord from_first_accumulator(int i) {
  return coord2(i / 2 % 2 * 8, i / 4 * 8 + i % 2);
}

/** Where it lies in its MMA row. Four lanes share a row of D, with two columns each. */
static __device__ __forceinline__ Coord place_of_accumulator(int i) {
  return coord_add(coord2(lane_index() / 4, lane_index() % 4 * 2), from_first_accumulator(i));
}
// [place]
