#include "chapters/02_fragments/fragment.h"
#include "tests/layers/expect.h"

static __device__ __forceinline__ bool ints_are(IntFragment f, int32_t a, int32_t b, int32_t c,
                                                int32_t d) {
  return f.at[0] == a && f.at[1] == b && f.at[2] == c && f.at[3] == d;
}

static __device__ __forceinline__ bool floats_are(FloatFragment f, float a, float b, float c,
                                                  float d) {
  return f.at[0] == a && f.at[1] == b && f.at[2] == c && f.at[3] == d;
}

static __global__ void probe(const Gemm problem) {
  Verdict *verdict = VERDICT(problem);
  const IntFragment a = {{1, -2, 3, INT32_MAX}};
  const IntFragment b = {{5, 6, -7, 2}};
  EXPECT(ints_are(ints_add(a, b), 6, 4, -4, INT32_MIN + 1));
  EXPECT(ints_are(ints_sub(a, b), -4, -8, 10, INT32_MAX - 2));
  EXPECT(ints_are(ints_mul(a, b), 5, -12, -21, -2));
  EXPECT(ints_are(ints_mad(a, b, ints_fill(10)), 15, -2, -11, 8));

  const FloatFragment x = {{1.5F, -2, 3, 0}};
  const FloatFragment y = {{2, 0.25F, -1, 7}};
  EXPECT(floats_are(floats_add(x, y), 3.5F, -1.75F, 2, 7));
  EXPECT(floats_are(floats_sub(x, y), -0.5F, -2.25F, 4, -7));
  EXPECT(floats_are(floats_mul(x, y), 3, -0.5F, -3, 0));
  EXPECT(floats_are(floats_mad(x, y, floats_fill(1)), 4, 0.5F, -2, 1));

  // (1 + 2⁻¹²)² − 1 keeps its last bit only when it is rounded once. Alpha is 1, but not visibly.
  const FloatFragment near_one = floats_fill((float)problem.alpha + 1.0F / 4096);
  EXPECT(floats_mad(near_one, near_one, floats_fill(-1)).at[0] == 1.0F / 2048 + 1.0F / (1 << 24));
  EXPECT(floats_add(floats_mul(near_one, near_one), floats_fill(-1)).at[0] == 1.0F / 2048);

  const int32_t row = (int32_t)threadIdx.x;
  const int8_t *bytes = problem.a + (int64_t)row * problem.lda;
  ByteFragment left = {{0}};
  ByteFragment right = {{0}};
  for (int i = 0; i < FRAGMENT_BYTES; ++i) {
    put_byte(&left, i, bytes[i]);
    put_byte(&right, i, problem.b[i]);
    EXPECT(byte_at(left, i) == bytes[i]);
  }
  EXPECT(bytes_dot(left, right, 1000) == 1000 + plain_dot(&problem, row, 0, FRAGMENT_BYTES));
}

EXPORTED const Probe fragments_probe = {probe, PROBE_M};
