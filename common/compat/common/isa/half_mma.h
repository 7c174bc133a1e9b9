/** @file
 * `mma.sync` and `wgmma` on floats of 16 bits. The disassembly calls them HMMA and HGMMA.
 *
 * Byte for byte, their operands lie where those of the integer instructions do, and each sum is the
 * bits of a 32-bit float. Include this before wgmma.h. Turing has only mma.sync, and only for f16.
 */
#pragma once

#include "common/isa/half2.h"

#ifndef __NVCC__
// [meaning]
/** `sum` plus the 16 products in 32 bytes of a and of b.
 *
 * PTX does not say how they are rounded. Cards round toward zero, and so does this.
 */
ISA_INLINE int32_t add_half_products(const void *a, const void *b, int32_t sum) {
  const double *value_of = sim_half_values(HALF_FORMAT);
  float rounded = 0;
  memcpy(&rounded, &sum, sizeof sum);
  double exact = (double)rounded;
  for (int k = 0; k < 16; ++k) {
    exact += value_of[((const uint16_t *)a)[k]] * value_of[((const uint16_t *)b)[k]];
  }
  rounded = (float)exact;
  memcpy(&sum, &rounded, sizeof sum);
  return sum - (isfinite(rounded) && fabs((double)rounded) > fabs(exact)); // one float nearer 0
}
// [meaning]
#endif

// [wgmma]
#define WGMMA_TYPES "k16.f32." HALF_NAME "." HALF_NAME
#define WGMMA_FLAGS ", 1, 1, 0, 0" ///< Neither operand is negated, and neither is transposed.
// [wgmma]
#define WGMMA_OPERATION OP_HALF_WGMMA
#define ADD_PRODUCTS add_half_products

#ifdef ON_TURING
/** Half of what follows. */
ISA_INLINE void mma_16x8x8(int32_t d[4], const uint32_t a[2], uint32_t b) {
  asm volatile("mma.sync.aligned.m16n8k8.row.col.f32." HALF_NAME "." HALF_NAME ".f32 "
               "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
               : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
               : "r"(a[0]), "r"(a[1]), "r"(b));
}
#endif

/** 16 × 16 halves of A times 16 × 8 of B, in the registers of mma_16x8x32(). */
ISA_INLINE void mma_16x8x16(int32_t d[4], const uint32_t a[4], const uint32_t b[2]) {
#if defined(ON_TURING)
  mma_16x8x8(d, &a[0], b[0]);
  mma_16x8x8(d, &a[2], b[1]);
#elif defined(__NVCC__)
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32." HALF_NAME "." HALF_NAME ".f32 "
               "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#else
  WATCH_INSTRUCTION(OP_MMA_16X8X16);
  typedef struct {
    uint32_t a[4], b[2];
  } Lane;
  const Lane mine = {{a[0], a[1], a[2], a[3]}, {b[0], b[1]}};
  const Lane *lanes = (const Lane *)sim_gather(&mine);
  for (int i = 0; i < 4; ++i) {
    uint32_t row[8];
    uint32_t col[8];
    for (int w = 0; w < 8; ++w) {
      row[w] = lanes[lane_index() / 4 * 4 + w % 4].a[i / 2 + w / 4 * 2];
      col[w] = lanes[(lane_index() % 4 * 2 + i % 2) * 4 + w % 4].b[w / 4];
    }
    d[i] = add_half_products(row, col, d[i]);
  }
#endif
}
