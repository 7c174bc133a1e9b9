/** @file
 * For the simulator: where the operands of every `mma.sync` of 16 × 8 × 32 bytes lie, whatever
 * their type. mma_s8.h spells it out.
 */
#pragma once

#include "common/cuda_c.h"

#ifndef __NVCC__
/** The two rows of A and the two columns of B that meet in a lane's four accumulators. */
typedef struct {
  uint32_t row[2][8], col[2][8];
} MmaOperands;

/** Waits for the whole warp, and collects them. d[i] takes `row[i / 2]` and `col[i % 2]`. */
ISA_INLINE MmaOperands gather_mma_operands(const uint32_t a[4], const uint32_t b[2]) {
  typedef struct {
    uint32_t a[4], b[2];
  } Lane;
  const Lane mine = {{a[0], a[1], a[2], a[3]}, {b[0], b[1]}};
  const Lane *lanes = (const Lane *)sim_gather(&mine);
  MmaOperands operands;
  for (int i = 0; i < 2; ++i) {
    for (int w = 0; w < 8; ++w) {
      operands.row[i][w] = lanes[lane_index() / 4 * 4 + w % 4].a[i + w / 4 * 2];
      operands.col[i][w] = lanes[(lane_index() % 4 * 2 + i) * 4 + w % 4].b[w / 4];
    }
  }
  return operands;
}
#endif
