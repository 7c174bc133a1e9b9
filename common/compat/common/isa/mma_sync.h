/** @file
 * `mma.sync`: a warp multiplies matrices on the tensor cores, with every element in a documented
 * register. The disassembly calls it IMMA.
 *
 * All 32 lanes must execute it together. Sums wrap modulo 2³².
 */
#pragma once

#include "common/isa/a_type.h"

// [small]
/** 8 × 16 bytes of A times 16 × 8 of B, added to 8 × 8 sums.
 *
 * Lane 4r + w holds word w of A's row r, word w of B's column r, and sums (r, 2w) and (r, 2w + 1).
 */
ISA_INLINE void mma_8x8x16(int32_t d[2], uint32_t a, uint32_t b) {
#ifdef __NVCC__
  asm volatile("mma.sync.aligned.m8n8k16.row.col.s32." A_TYPE ".s8.s32 "
               "{%0, %1}, {%2}, {%3}, {%0, %1};"
               : "+r"(d[0]), "+r"(d[1])
               : "r"(a), "r"(b));
#else
  WATCH_INSTRUCTION(OP_MMA_8X8X16);
  const uint2 mine = {a, b};
  const uint2 *lanes = (const uint2 *)sim_gather(&mine);
  for (int i = 0; i < 2; ++i) {
    const int row = lane_index() / 4;
    const int col = lane_index() % 4 * 2 + i;
    for (int w = 0; w < 4; ++w) {
      d[i] = A_DP4A(lanes[4 * row + w].x, lanes[4 * col + w].y, d[i]);
    }
  }
#endif
}
// [small]

// [large]
/** 16 × 32 bytes of A times 32 × 8 of B, as four small multiplies. Turing has nothing larger. */
DEVICE_INLINE void mma_in_quarters(int32_t d[4], const uint32_t a[4], const uint32_t b[2]) {
  mma_8x8x16(&d[0], a[0], b[0]); // rows 0–7,  k 0–15
  mma_8x8x16(&d[2], a[1], b[0]); // rows 8–15, k 0–15
  mma_8x8x16(&d[0], a[2], b[1]); // rows 0–7,  k 16–31
  mma_8x8x16(&d[2], a[3], b[1]); // rows 8–15, k 16–31
}

/** The same as one instruction, from sm_80 on. */
ISA_INLINE void mma_16x8x32(int32_t d[4], const uint32_t a[4], const uint32_t b[2]) {
#if defined(__NVCC__) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  asm volatile("mma.sync.aligned.m16n8k32.row.col.s32." A_TYPE ".s8.s32 "
               "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#elif defined(__NVCC__)
  mma_in_quarters(d, a, b);
#else
  WATCH_INSTRUCTION(OP_MMA_16X8X32);
  typedef struct {
    uint32_t a[4], b[2];
  } Lane;
  const Lane mine = {{a[0], a[1], a[2], a[3]}, {b[0], b[1]}};
  const Lane *lanes = (const Lane *)sim_gather(&mine);
  for (int i = 0; i < 4; ++i) {
    const int row = lane_index() / 4;
    const int col = lane_index() % 4 * 2 + i % 2;
    for (int w = 0; w < 4; ++w) {
      d[i] = A_DP4A(lanes[4 * row + w].a[i / 2], lanes[4 * col + w].b[0], d[i]);
      d[i] = A_DP4A(lanes[4 * row + w].a[i / 2 + 2], lanes[4 * col + w].b[1], d[i]);
    }
  }
#endif
}
// [large]
