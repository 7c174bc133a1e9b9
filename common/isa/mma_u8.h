/** @file
 * `mma.sync` for unsigned bytes of A and signed bytes of B, in the registers of mma_s8.h.
 */
#pragma once

#include "common/isa/mma_lanes.h"

#ifdef __NVCC__
/** A quarter of what follows. Turing has nothing larger. */
ISA_INLINE void mma_8x8x16_u8(int32_t d[2], uint32_t a, uint32_t b) {
  asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.u8.s8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
               : "+r"(d[0]), "+r"(d[1])
               : "r"(a), "r"(b));
}
#else
/** `sum` plus the 32 products of a row of A and a column of B. It wraps modulo 2³². */
ISA_INLINE int32_t add_u8_products(const void *a, const void *b, int32_t sum) {
  uint32_t wrapping = (uint32_t)sum;
  for (int k = 0; k < 32; ++k) {
    wrapping += (uint32_t)(((const uint8_t *)a)[k] * ((const int8_t *)b)[k]);
  }
  return (int32_t)wrapping;
}
#endif

/** 16 × 32 bytes of A times 32 × 8 of B. */
ISA_INLINE void mma_16x8x32_u8(int32_t d[4], const uint32_t a[4], const uint32_t b[2]) {
#if defined(__NVCC__) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.u8.s8.s32 "
               "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#elif defined(__NVCC__)
  mma_8x8x16_u8(&d[0], a[0], b[0]);
  mma_8x8x16_u8(&d[2], a[1], b[0]);
  mma_8x8x16_u8(&d[0], a[2], b[1]);
  mma_8x8x16_u8(&d[2], a[3], b[1]);
#else
  WATCH_INSTRUCTION(OP_MMA_16X8X32);
  const MmaOperands operands = gather_mma_operands(a, b);
  for (int i = 0; i < 4; ++i) {
    d[i] = add_u8_products(operands.row[i / 2], operands.col[i % 2], d[i]);
  }
#endif
}
