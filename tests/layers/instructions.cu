// On a GPU this holds the hardware, and on the simulator its models, to the same plain arithmetic.
#include "common/isa/convert.h"
#include "common/isa/mad.h"
#include "common/isa/packed_dot.h"
#include "tests/layers/expect.h"

static __device__ __forceinline__ int32_t read_byte(const int8_t *bytes, int i, bool is_signed) {
  return is_signed ? bytes[i] : (uint8_t)bytes[i];
}

static __device__ __forceinline__ int32_t four_products(const int8_t *a, bool a_signed,
                                                        const int8_t *b, bool b_signed) {
  int32_t sum = 0;
  for (int i = 0; i < 4; ++i) {
    sum += read_byte(a, i, a_signed) * read_byte(b, i, b_signed);
  }
  return sum;
}

static __device__ __forceinline__ int32_t two_products(const int8_t *a, const int8_t *b,
                                                       bool is_signed) {
  return (read_byte(a, 0, false) + 256 * read_byte(a, 1, is_signed)) * read_byte(b, 0, is_signed) +
         (read_byte(a, 2, false) + 256 * read_byte(a, 3, is_signed)) * read_byte(b, 1, is_signed);
}

static __global__ void probe(const Gemm problem) {
  Verdict *verdict = VERDICT(problem);
  const int8_t *a = problem.a + (size_t)4 * threadIdx.x;
  const int8_t *b = problem.b + (size_t)4 * threadIdx.x;
  const uint32_t x = *(const uint32_t *)a;
  const uint32_t y = *(const uint32_t *)b;
  EXPECT(dp4a(x, y, -9) == four_products(a, true, b, true) - 9);
  EXPECT(dp4a_us(x, y, -9) == four_products(a, false, b, true) - 9);
  EXPECT(dp4a_su(x, y, -9) == four_products(a, true, b, false) - 9);
  EXPECT(dp4a_uu(x, y, 9) == four_products(a, false, b, false) + 9);
  EXPECT(dp2a_lo(x, y, -9) == two_products(a, b, true) - 9);
  EXPECT(dp2a_hi(x, y, -9) == two_products(a, b + 2, true) - 9);
  EXPECT(dp2a_lo_uu(x, y, 9) == two_products(a, b, false) + 9);
  EXPECT(dp2a_hi_uu(x, y, 9) == two_products(a, b + 2, false) + 9);
  EXPECT((uint32_t)mad((int32_t)x, (int32_t)y, 9) == x * y + 9);

  EXPECT(dp4a(0xFF01FF01U, 0x01010101U, 0) == 0 && dp4a_uu(0xFF01FF01U, 0x01010101U, 0) == 512);
  EXPECT(dp4a(1, 1, INT32_MAX) == INT32_MIN);

  const float one = (float)problem.alpha;
  EXPECT(round_to_s8(0.5F * one) == 0 && round_to_s8(1.5F * one) == 2);
  EXPECT(round_to_s8(-2.5F * one) == -2 && round_to_s8(-2.51F * one) == -3);
  EXPECT(round_to_s8(127.5F * one) == 127 && round_to_s8(-1e20F * one) == -128);
  EXPECT(round_to_s8(INFINITY * one) == 127 && round_to_s8(NAN * one) == 0);
}

EXPORTED const Probe instructions_probe = {probe, PROBE_MAX_THREADS};
