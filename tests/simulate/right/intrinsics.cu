// Integer intrinsics, conversions, bit casts and mathematics, each against its known answer.
#include "../check.h"
#include <cmath>

// The operands come from memory, so that the compiler cannot work the answers out.
struct Operands {
  unsigned x = 0x12345678, y = 0x9abcdef0, bytes = 0x04fd02ff;
  int zero = 0, negative = -7, odd = 16777217;
  long long wide = 0x0000f00000000100;
  float real = 2.5f, huge = 1e20f;
  double tenth = 0.1;
};

#define EXACT(X)                                                                                   \
  X(__popc(in.x), 13)                                                                              \
  X(__clz(in.x), 3)                                                                                \
  X(__clz(in.zero), 32)                                                                            \
  X(__ffs(in.x), 4)                                                                                \
  X(__ffs(in.zero), 0)                                                                             \
  X(__brev(in.x), 0x1e6a2c48)                                                                      \
  X(__byte_perm(in.x, in.y, 0x7140), 0x9a56f078)                                                   \
  X(__mulhi(in.negative, 1 << 30), -2)                                                             \
  X(__umulhi(in.y, 1u << 16), 0x9abc)                                                              \
  X(__mul24(in.x, in.negative), -7 * 0x345678)                                                     \
  X(__sad(in.negative, 5, 100), 112)                                                               \
  X(__funnelshift_l(in.x, in.y, 8), 0xbcdef012)                                                    \
  X(__funnelshift_r(in.x, in.y, 40), 0xf0123456)                                                   \
  X(__dp4a(int(in.bytes), 0x01020304, 10), 10 - 4 + 6 - 6 + 4)                                     \
  X(__dp4a(in.bytes, 0x01020304u, 10u), 10 + 1020 + 6 + 506 + 4)                                   \
  X(__dp2a_lo(0x00640003, int(in.bytes), 1), 1 - 3 + 200)                                          \
  X(__popcll(in.wide), 5)                                                                          \
  X(__clzll(in.wide), 16)                                                                          \
  X(__ffsll(in.wide), 9)                                                                           \
  X(__brevll(in.wide) >> 16, 0x008000000000 + 0xf)                                                 \
  X(__mul64hi(in.wide, -(1ll << 32)), -0xf001)                                                     \
  X(__umul64hi(in.wide, 1ull << 32), 0xf000)                                                       \
  X(__float2int_rn(in.real), 2)                                                                    \
  X(__float2int_ru(in.real), 3)                                                                    \
  X(__float2int_rd(-in.real), -3)                                                                  \
  X(__float2int_rz(-in.real), -2)                                                                  \
  X(__float2uint_rn(in.real + 1), 4)                                                               \
  X(__float2ll_rd(-in.real), -3)                                                                   \
  X(__double2int_ru(in.tenth), 1)                                                                  \
  X(__int2float_rn(in.odd), 16777216)                                                              \
  X(__int2float_ru(in.odd), 16777218)                                                              \
  X(__int2float_rd(-in.odd), -16777218)                                                            \
  X(__int2float_rz(-in.odd), -16777216)                                                            \
  X(__float_as_uint(__double2float_rn(in.tenth)), 0x3dcccccd)                                      \
  X(__float_as_uint(__double2float_rz(in.tenth)), 0x3dcccccc)                                      \
  X(__float_as_int(in.real), 0x40200000)                                                           \
  X(__int_as_float(0x3fc00000 + in.zero), 1.5)                                                     \
  X(__uint_as_float(0xc0000000 + in.zero), -2)                                                     \
  X(__double_as_longlong(in.tenth) >> 32, 0x3fb99999)                                              \
  X(__longlong_as_double(0x4008000000000000 + in.zero), 3)                                         \
  X(sqrtf(in.real *in.real), 2.5)                                                                  \
  X(__saturatef(in.huge), 1)                                                                       \
  X(__saturatef(-in.real), 0)                                                                      \
  X(fminf(in.real, in.huge), 2.5)                                                                  \
  X(min(in.negative, 3), -7)                                                                       \
  X(min(in.negative, 3u), 3)                                                                       \
  X(max(in.real, 2.75), 2.75)                                                                      \
  X(max(in.wide, 1ll), 0x0000f00000000100)                                                         \
  X(abs(in.negative), 7)                                                                           \
  X(abs(-in.real), 2.5)                                                                            \
  X(abs(-in.wide), 0x0000f00000000100)                                                             \
  X(__ldg(&in.real), 2.5)

#define APPROXIMATE(X)                                                                             \
  X(rsqrtf(in.real), 1 / std::sqrt(2.5))                                                           \
  X(__expf(in.real), std::exp(2.5))                                                                \
  X(__logf(in.real), std::log(2.5))                                                                \
  X(__sinf(in.real), std::sin(2.5))                                                                \
  X(__fdividef(1, in.real), 0.4)

__global__ void evaluate(const Operands *operands, double *results) {
  const Operands &in = *operands;
#define STORE(expression, wanted) *results++ = expression;
  EXACT(STORE)
  APPROXIMATE(STORE)
}

void expect_near(const char *name, double got, double wanted) {
  printf("%s: %.2f\n", name, got);
  if (!(std::fabs(got - wanted) < 1e-4))
    exit(1);
}

int main() {
  Operands operands, *d_operands;
  double *results;
  CHECK(cudaMalloc(&d_operands, sizeof operands));
  CHECK(cudaMallocManaged(&results, 100 * sizeof(double)));
  CHECK(cudaMemcpy(d_operands, &operands, sizeof operands, cudaMemcpyHostToDevice));
  evaluate<<<1, 1>>>(d_operands, results);
  wait_for_kernels();

  const double *next = results;
#define EXPECT(expression, wanted) expect(#expression, *next++, wanted);
#define EXPECT_NEAR(expression, wanted) expect_near(#expression, *next++, wanted);
  EXACT(EXPECT)
  APPROXIMATE(EXPECT_NEAR)
  CHECK(cudaFree(d_operands));
  CHECK(cudaFree(results));
  return 0;
}
