/** @file
 * `mma.sync` on floats of 16 bits, with accumulators of 32. The disassembly calls it HMMA.
 *
 * Byte for byte, its operands lie where those of mma_s8.h do. Turing has it only for f16.
 */
#pragma once

#include "common/isa/halves.h"
#include "common/isa/mma_lanes.h"

#ifndef __NVCC__
// [meaning]
/** `sum` plus the 16 products of a row of A and a column of B.
 *
 * PTX does not say how they are rounded. GPUs round toward zero, and so does this.
 */
ISA_INLINE float add_half_products(HalfType type, const void *a, const void *b, float sum) {
  const double *value_of = sim_half_values(format_of(type));
  double exact = (double)sum;
  for (int k = 0; k < 16; ++k) {
    exact += value_of[((const uint16_t *)a)[k]] * value_of[((const uint16_t *)b)[k]];
  }
  const float nearest = (float)exact;
  const bool too_far = isfinite(nearest) && fabs((double)nearest) > fabs(exact);
  return __int_as_float(__float_as_int(nearest) - too_far); // one float nearer 0
}
// [meaning]
#endif

#ifdef ON_TURING
/** Half of what follows, on f16. */
ISA_INLINE void mma_16x8x8(float d[4], const uint32_t a[2], uint32_t b) {
  asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 "
               "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
               : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
               : "r"(a[0]), "r"(a[1]), "r"(b));
}
#endif

/** The instruction, for a type that is spelt `name`. */
#define MMA_16X8X16(name)                                                                          \
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32." name "." name ".f32 "                      \
               "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"                   \
               : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])                                    \
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))

/** 16 × 16 halves of A times 16 × 8 of B. */
ISA_INLINE void mma_16x8x16(HalfType type, float d[4], const uint32_t a[4], const uint32_t b[2]) {
#if defined(ON_TURING)
  if (type == HALF_BF16) {
    __trap();
  }
  mma_16x8x8(d, &a[0], b[0]);
  mma_16x8x8(d, &a[2], b[1]);
#elif defined(__NVCC__)
  if (type == HALF_F16) {
    MMA_16X8X16("f16");
  } else {
    MMA_16X8X16("bf16");
  }
#else
  WATCH_INSTRUCTION(OP_MMA_16X8X16);
  const MmaOperands operands = gather_mma_operands(a, b);
  for (int i = 0; i < 4; ++i) {
    d[i] = add_half_products(type, operands.row[i / 2], operands.col[i % 2], d[i]);
  }
#endif
}
