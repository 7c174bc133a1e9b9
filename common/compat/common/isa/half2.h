/** @file
 * `half2`: two floats of 16 bits in one word, the first in its low half. The disassembly calls
 * their multiply-add HFMA2, and their rounding F2FP.
 *
 * They are bf16, unless a kernel's file defines HALF_IS_F16 before all else.
 */
#pragma once

#include "common/cuda_c.h"
#include "common/half.h"

#ifdef HALF_IS_F16
#define HALF_NAME "f16"
#define HALF_FORMAT F16_FORMAT
#define HALF_OUT_TYPE OUT_F16
#else
#define HALF_NAME "bf16"        ///< As the instructions spell it,
#define HALF_FORMAT BF16_FORMAT ///< and the simulator,
#define HALF_OUT_TYPE OUT_BF16  ///< and a Gemm.
#endif

#if defined(__NVCC__) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
#define ON_TURING ///< It has no instruction for bf16, and rounds one f16 at a time.
#endif

/** Half 0 or half 1 of a pair, as the float that it equals. */
ISA_INLINE float half_at(uint32_t pair, int index) {
#if !defined(__NVCC__)
  return (float)sim_half_values(HALF_FORMAT)[(uint16_t)(pair >> 16 * index)];
#elif defined(HALF_IS_F16)
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"((uint16_t)(pair >> 16 * index)));
  return value;
#else
  return __uint_as_float(index == 0 ? pair << 16 : pair & 0xFFFF0000); // it is a float's top half
#endif
}

#ifdef ON_TURING
/** One half of round_to_halves(). */
ISA_INLINE uint32_t round_to_half(float value) {
#ifdef HALF_IS_F16
  uint16_t half;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half) : "f"(value));
  return half;
#else
  const uint32_t bits = __float_as_uint(value);
  return isnan(value) ? 0x7FFF : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
#endif
}
#endif

/** The nearest pair, ties to even. Too large a value gives ∞. */
ISA_INLINE uint32_t round_to_halves(float low, float high) {
#if defined(ON_TURING)
  return round_to_half(low) | round_to_half(high) << 16;
#elif defined(__NVCC__)
  uint32_t pair;
  asm("cvt.rn." HALF_NAME "x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
  return pair;
#else
  return nearest_half(HALF_FORMAT, (double)low) | (uint32_t)nearest_half(HALF_FORMAT, (double)high)
                                                      << 16;
#endif
}

#ifndef __NVCC__
// [meaning]
/** What half2_fma() computes: a·b + c in each half, rounded to 16 bits. The halves never meet. */
ISA_INLINE uint32_t half2_fma_meaning(uint32_t a, uint32_t b, uint32_t c) {
  uint32_t d = 0;
  for (int i = 0; i < 2; ++i) {
    const double exact = (double)half_at(a, i) * (double)half_at(b, i) + (double)half_at(c, i);
    d |= (uint32_t)nearest_half(HALF_FORMAT, exact) << 16 * i;
  }
  return d;
}
// [meaning]
#endif

#if defined(ON_TURING) && !defined(HALF_IS_F16)
/** A real function: inlined a thousand times, it would make the kernel spill. */
inline __device__ __noinline__ uint32_t imitate_half2_fma(uint32_t a, uint32_t b, uint32_t c) {
  return round_to_halves(fmaf(half_at(a, 0), half_at(b, 0), half_at(c, 0)),
                         fmaf(half_at(a, 1), half_at(b, 1), half_at(c, 1)));
}
#endif

/** Two multiply-adds in one instruction. For bf16, Turing imitates it. */
ISA_INLINE uint32_t half2_fma(uint32_t a, uint32_t b, uint32_t c) {
#if defined(ON_TURING) && !defined(HALF_IS_F16)
  return imitate_half2_fma(a, b, c);
#elif defined(__NVCC__)
  asm("fma.rn." HALF_NAME "x2 %0, %1, %2, %0;" : "+r"(c) : "r"(a), "r"(b));
  return c;
#else
  WATCH_INSTRUCTION(OP_HALF2_FMA);
  return half2_fma_meaning(a, b, c);
#endif
}
