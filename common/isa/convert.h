/** @file
 * `cvt`: from a float to a narrow integer. The disassembly calls it F2I.
 */
#pragma once

#include "common/cuda_c.h"

// [round]
/** The nearest integer, ties to even, held to −128…127. NaN gives 0. */
DEVICE_INLINE int8_t round_to_s8(float value) {
#ifdef __CUDA_ARCH__
  int32_t rounded;
  asm("cvt.rni.sat.s8.f32 %0, %1;" : "=r"(rounded) : "f"(value));
  return (int8_t)rounded;
#else
  return (int8_t)(isnan(value) ? 0.0F : rintf(fminf(fmaxf(value, -128.0F), 127.0F)));
#endif
}
// [round]
