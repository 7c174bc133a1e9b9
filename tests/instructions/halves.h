// The trials of chapter 17's instructions, for the HALF_TYPE that the including file defines.
#pragma once

#include "common/isa/mma_half.h"
#include "tests/instructions/trial.h"

// Random bits include subnormals, infinities and NaNs. The model's sum is a double, which would
// itself round if the terms were as far apart as bf16's can be: so theirs keep four exponent bits.
static __global__ void try_half2(const Gemm problem) {
  const uint32_t *in = own_input(&problem, 3);
  int32_t *out = own_output(&problem, 4);
  const HalfType type = HALF_TYPE;
  const bool is_f16 = type == HALF_F16;
  uint32_t near[3];
  for (int i = 0; i < 3; ++i) {
    near[i] = is_f16 ? in[i] : (in[i] & 0x87FF87FF) | 0x38003800;
  }
  const uint32_t tie = (in[1] & 0xC7FFE000) | (is_f16 ? 0x1000 : 0x8000);
  out[0] = (int32_t)half2_fma(type, near[0], near[1], near[2]);
  out[1] =
      (int32_t)round_to_halves(type, __int_as_float((int32_t)in[0]), __int_as_float((int32_t)tie));
  out[2] = (int32_t)round_to_halves(type, half_at(type, in[2], 1), half_at(type, in[2], 0));
  out[3] = (int32_t)round_to_halves(type, half_at(type, in[0], 0) * 0.375F,
                                    half_at(type, in[1], 1) * 1.5F);
}

static __device__ __forceinline__ uint32_t whole_numbers(uint32_t bits) {
  return round_to_halves(HALF_TYPE, (float)(int8_t)bits, (float)(int8_t)(bits >> 8));
}

// First with sums that are exact, to show where each operand lies. Then with one product for each
// sum, which is so large that it must round: toward zero.
static __global__ void try_half_mma(const Gemm problem) {
  const uint32_t *in = own_input(&problem, 6);
  uint32_t operands[6];
  uint32_t first_only[6] = {0};
  for (int i = 0; i < 6; ++i) {
    operands[i] = whole_numbers(in[i]);
    first_only[i] = threadIdx.x % 4 == 0 && i != 2 && i != 3 ? operands[i] & 0xFFFF : 0;
  }
  float d[8];
  for (int i = 0; i < 8; ++i) {
    d[i] = i < 4 ? (float)i : i % 2 ? 0x1.8p24F : -0x1.8p24F;
  }
  mma_16x8x16(HALF_TYPE, &d[0], &operands[0], &operands[4]);
  mma_16x8x16(HALF_TYPE, &d[4], &first_only[0], &first_only[4]);
  for (int i = 0; i < 8; ++i) {
    own_output(&problem, 8)[i] = __float_as_int(d[i]);
  }
}
