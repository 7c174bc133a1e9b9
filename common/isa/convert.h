/** @file
 * `cvt`: from a float to a narrow integer. The disassembly calls it F2I.
 */
#pragma once

#include "common/cuda_c.h"

// [round]
/** The nearest integer, ties to even, held to −128…127. NaN gives 0. */
ISA_INLINE int8_t round_to_s8(float value) {
#ifdef __NVCC__
  int32_t rounded;
  asm("cvt.rni.sat.s8.f32 %0, %1;" : "=r"(rounded) : "f"(value));
  return (int8_t)rounded;
#else
  return (int8_t)(isnan(value) ? 0.0F : rintf(fminf(fmaxf(value, -128.0F), 127.0F)));
#endif
}
// [round]

/** Two floats rounded like that, in the two bytes of the result. It is one instruction, F2IP. */
ISA_INLINE uint16_t round_pair_to_s8(float low, float high) {
#ifdef __NVCC__
  uint32_t pair;
  asm("cvt.pack.sat.s8.s32.b32 %0, %1, %2, 0;"
      : "=r"(pair)
      : "r"(__float2int_rn(high)), "r"(__float2int_rn(low)));
  return (uint16_t)pair;
#else
  return (uint16_t)((uint8_t)round_to_s8(low) | (uint8_t)round_to_s8(high) << 8);
#endif
}
