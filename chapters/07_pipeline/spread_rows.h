/** @file
 * Tuning: a thread layout under which tiles 64 bytes deep are stored without bank conflicts.
 */
#pragma once

#include "chapters/01_coords/coord.h"

// [spread]
/** Takes each eight rows in the order 0 4 1 5 2 6 3 7.
 *
 * Eight threads store at once, four to a row. Rows are 80 bytes apart, so neighbours overlap in the
 * banks; rows r and r + 4 lie 320 bytes apart, which is 64 around the banks, and they do not.
 */
static __device__ __forceinline__ int32_t spread_rows(int32_t row) {
  const Coord digits = coord_from_index((uint32_t)row, coord3(0, 4, 2)); // 0: any number of eights
  return (int32_t)coord_dot(digits, coord3(8, 1, 4), 0);
}
// [spread]
