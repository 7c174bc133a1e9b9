/** @file
 * `ldmatrix`: a warp loads small matrices from shared memory, into the registers where `mma.sync`
 * expects them. The disassembly calls it LDSM.
 */
#pragma once

#include "common/isa/memory_space.h"

// [ldmatrix]
/** Four matrices, each 8 rows of 16 bytes. Lane 8i + r says where row r of matrix i is.
 *
 * Each lane gets four bytes of each matrix: lane 4r + w gets word w of row r.
 */
ISA_INLINE void ldmatrix_x4(uint32_t word[4], const int8_t *row) {
#ifdef __NVCC__
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(word[0]), "=r"(word[1]), "=r"(word[2]), "=r"(word[3])
               : "r"(shared_address(row))
               : "memory");
#else
  WATCH_INSTRUCTION(OP_LDMATRIX);
  promise_access(SHARED, row, 16);
  const uint32_t *const *rows = (const uint32_t *const *)sim_gather(&row);
  WATCH(watch_operand(row, 16));
  for (int i = 0; i < 4; ++i) {
    word[i] = rows[8 * i + lane_index() / 4][lane_index() % 4];
  }
#endif
}
// [ldmatrix]
