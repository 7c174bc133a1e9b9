/** @file
 * CUDA's maths and integer intrinsics. The fast ones, such as `__expf`, are libm's exact ones here.
 */
#pragma once

#include "common/sim/vector_types.h"

#include <math.h>

SIM_BEGIN_C
/** `c` plus products of the bytes of b, from `first` on, with the `count` equal parts of a. */
unsigned sim_packed_dot(int count, int first, bool is_signed, unsigned a, unsigned b, unsigned c);

/** fmaf(), counted by the inspector. */
float sim_fma(float a, float b, float c);
SIM_END_C

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): these names are CUDA's
/** A function that is one expression. */
#define SIM_DEFINE(Result, signature, ...)                                                         \
  static SIM_INLINE Result signature {                                                             \
    return (Result)(__VA_ARGS__);                                                                  \
  }

/** The same bits as another type. */
#define SIM_BIT_CAST(name, From, To)                                                               \
  static SIM_INLINE To name(From value) {                                                          \
    const union {                                                                                  \
      From from;                                                                                   \
      To to;                                                                                       \
    } bits = {value};                                                                              \
    return bits.to;                                                                                \
  }
SIM_BIT_CAST(__int_as_float, int, float)
SIM_BIT_CAST(__uint_as_float, unsigned, float)
SIM_BIT_CAST(__float_as_int, float, int)
SIM_BIT_CAST(__float_as_uint, float, unsigned)
SIM_BIT_CAST(__longlong_as_double, long long, double)
SIM_BIT_CAST(__double_as_longlong, double, long long)

/** Conversions to an integer, in the four directions. They saturate, and NaN gives 0. */
#define SIM_ROUNDINGS(name, From, To, least, most)                                                 \
  SIM_DEFINE(To, sim##name(double x),                                                              \
             isnan(x)               ? 0                                                            \
             : x <= (double)(least) ? (To)(least)                                                  \
             : x >= (double)(most)  ? (To)(most)                                                   \
                                    : (To)x)                                                        \
  SIM_DEFINE(To, name##_rn(From x), sim##name(rint((double)x)))                                    \
  SIM_DEFINE(To, name##_rz(From x), sim##name(trunc((double)x)))                                   \
  SIM_DEFINE(To, name##_ru(From x), sim##name(ceil((double)x)))                                    \
  SIM_DEFINE(To, name##_rd(From x), sim##name(floor((double)x)))
SIM_ROUNDINGS(__float2int, float, int, INT32_MIN, INT32_MAX)
SIM_ROUNDINGS(__float2uint, float, unsigned, 0, UINT32_MAX)
SIM_ROUNDINGS(__float2ll, float, long long, INT64_MIN, INT64_MAX)
SIM_ROUNDINGS(__float2ull, float, unsigned long long, 0, UINT64_MAX)
SIM_ROUNDINGS(__double2int, double, int, INT32_MIN, INT32_MAX)
SIM_ROUNDINGS(__double2uint, double, unsigned, 0, UINT32_MAX)
SIM_ROUNDINGS(__double2ll, double, long long, INT64_MIN, INT64_MAX)

/** The float nearest to x, or its neighbour if that lies on the wrong side of x. */
SIM_DEFINE(float, sim_round_toward(double x, float limit),
           (x < (double)(float)x && (double)limit < x) ||
                   (x > (double)(float)x && (double)limit > x)
               ? nextafterf((float)x, limit)
               : (float)x)
/** Conversions to a float, in the four directions. */
#define SIM_FLOAT_ROUNDINGS(name, From)                                                            \
  SIM_DEFINE(float, name##_rn(From x), x)                                                          \
  SIM_DEFINE(float, name##_rz(From x), sim_round_toward(x, 0))                                     \
  SIM_DEFINE(float, name##_ru(From x), sim_round_toward(x, INFINITY))                              \
  SIM_DEFINE(float, name##_rd(From x), sim_round_toward(x, -INFINITY))
SIM_FLOAT_ROUNDINGS(__int2float, int)
SIM_FLOAT_ROUNDINGS(__uint2float, unsigned)
SIM_FLOAT_ROUNDINGS(__double2float, double)
SIM_DEFINE(float, __ll2float_rn(long long x), x)
SIM_DEFINE(float, __ull2float_rn(unsigned long long x), x)
SIM_DEFINE(double, __int2double_rn(int x), x)

// Each rounds once: whatever compiles these forbids contraction.
SIM_DEFINE(float, __fadd_rn(float a, float b), a + b)
SIM_DEFINE(float, __fsub_rn(float a, float b), a - b)
SIM_DEFINE(float, __fmul_rn(float a, float b), (a)*b)
SIM_DEFINE(float, __fdiv_rn(float a, float b), a / b)
SIM_DEFINE(float, __frcp_rn(float x), 1 / x)
SIM_DEFINE(double, __dadd_rn(double a, double b), a + b)
SIM_DEFINE(double, __dmul_rn(double a, double b), (a)*b)
SIM_DEFINE(float, __saturatef(float x), fminf(fmaxf(x, 0), 1))
SIM_DEFINE(double, sim_rsqrt(double x), 1 / sqrt(x))
SIM_DEFINE(float, sim_rsqrtf(float x), sim_rsqrt((double)x))
SIM_DEFINE(float, sim_sinpif(float x), sin(3.14159265358979323846 * (double)x))
SIM_DEFINE(float, sim_cospif(float x), cos(3.14159265358979323846 * (double)x))
SIM_DEFINE(float, normcdff(float x), erfc(-(double)x / sqrt(2)) / 2)
// libc declares some of these names for itself.
#define rsqrt sim_rsqrt
#define rsqrtf sim_rsqrtf
#define sinpif sim_sinpif
#define cospif sim_cospif
#define __frsqrt_rn sim_rsqrtf
#define __fsqrt_rn sqrtf
#define __fmaf_rn sim_fma
#define __fma_rn fma
#define __fdividef __fdiv_rn
#define fdividef __fdiv_rn
#define __expf expf
#define __exp10f(x) powf(10, x)
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __tanhf tanhf
#define __sincosf __builtin_sincosf

SIM_DEFINE(int, __popc(unsigned x), __builtin_popcount(x))
SIM_DEFINE(int, __popcll(unsigned long long x), __builtin_popcountll(x))
SIM_DEFINE(int, __clz(int x), x ? __builtin_clz((unsigned)x) : 32)
SIM_DEFINE(int, __clzll(long long x), x ? __builtin_clzll((unsigned long long)x) : 64)
SIM_DEFINE(int, __ffs(int x), __builtin_ffs(x))
SIM_DEFINE(int, __ffsll(long long x), __builtin_ffsll(x))
SIM_DEFINE(int, __mulhi(int a, int b), (int64_t)a *b >> 32)
SIM_DEFINE(unsigned, __umulhi(unsigned a, unsigned b), (uint64_t)a *b >> 32)
SIM_DEFINE(long long, __mul64hi(long long a, long long b), __extension__(__int128) a *b >> 64)
SIM_DEFINE(unsigned long long, __umul64hi(unsigned long long a, unsigned long long b),
           __extension__(unsigned __int128) a *b >> 64)
SIM_DEFINE(int64_t, sim_low_24(int x), (int)((unsigned)x << 8) >> 8)
SIM_DEFINE(int, __mul24(int a, int b), sim_low_24(a) * sim_low_24(b))
SIM_DEFINE(unsigned, __umul24(unsigned a, unsigned b), (a & 0xFFFFFF) * (b & 0xFFFFFF))
SIM_DEFINE(unsigned, __sad(int a, int b, unsigned c),
           c + (a > b ? (unsigned)a - (unsigned)b : (unsigned)b - (unsigned)a))
SIM_DEFINE(unsigned, __usad(unsigned a, unsigned b, unsigned c), c + (a > b ? a - b : b - a))
SIM_DEFINE(unsigned, __funnelshift_l(unsigned low, unsigned high, unsigned shift),
           ((uint64_t)high << 32 | low) << shift % 32 >> 32)
SIM_DEFINE(unsigned, __funnelshift_r(unsigned low, unsigned high, unsigned shift),
           ((uint64_t)high << 32 | low) >> shift % 32)

static inline unsigned long long __brevll(unsigned long long x) {
  unsigned long long reversed = 0;
  for (int bit = 0; bit < 64; ++bit) {
    reversed = reversed << 1 | (x >> bit & 1);
  }
  return reversed;
}
SIM_DEFINE(unsigned, __brev(unsigned x), __brevll(x) >> 32)

static inline unsigned __byte_perm(unsigned low, unsigned high, unsigned picks) {
  unsigned word = 0;
  for (unsigned i = 0; i < 4; ++i) {
    word |= (unsigned)(uint8_t)(((uint64_t)high << 32 | low) >> (picks >> 4 * i & 7) * 8) << 8 * i;
  }
  return word;
}

#ifdef __cplusplus
// Not templates, so that they win over std::min where a program has `using namespace std`.
#define SIM_MIN_MAX(Result, A, B)                                                                  \
  SIM_DEFINE(Result, min(A a, B b), (Result)b < (Result)a || a != a ? (Result)b : (Result)a)       \
  SIM_DEFINE(Result, max(A a, B b), (Result)b > (Result)a || a != a ? (Result)b : (Result)a)
#define SIM_MIXED_MIN_MAX(Lesser, Greater)                                                         \
  SIM_MIN_MAX(Lesser, Lesser, Lesser)                                                              \
  SIM_MIN_MAX(Greater, Lesser, Greater)                                                            \
  SIM_MIN_MAX(Greater, Greater, Lesser)                                                            \
  SIM_MIN_MAX(Greater, Greater, Greater)
SIM_MIXED_MIN_MAX(int, unsigned)
SIM_MIXED_MIN_MAX(long, unsigned long)
SIM_MIXED_MIN_MAX(long long, unsigned long long)
SIM_MIXED_MIN_MAX(float, double)

#define SIM_PACKED_DOTS(T, Bytes, Halves, is_signed)                                               \
  SIM_BIT_CAST(sim_word, Bytes, T)                                                                 \
  SIM_BIT_CAST(sim_word, Halves, T)                                                                \
  SIM_DEFINE(T, __dp4a(T a, T b, T c), sim_packed_dot(4, 0, is_signed, a, b, c))                   \
  SIM_DEFINE(T, __dp2a_lo(T a, T b, T c), sim_packed_dot(2, 0, is_signed, a, b, c))                \
  SIM_DEFINE(T, __dp2a_hi(T a, T b, T c), sim_packed_dot(2, 2, is_signed, a, b, c))                \
  SIM_DEFINE(T, __dp4a(Bytes a, Bytes b, T c), __dp4a(sim_word(a), sim_word(b), c))                \
  SIM_DEFINE(T, __dp2a_lo(Halves a, Bytes b, T c), __dp2a_lo(sim_word(a), sim_word(b), c))         \
  SIM_DEFINE(T, __dp2a_hi(Halves a, Bytes b, T c), __dp2a_hi(sim_word(a), sim_word(b), c))
SIM_PACKED_DOTS(int, char4, short2, true)
SIM_PACKED_DOTS(unsigned, uchar4, ushort2, false)

template <class T> SIM_INLINE T __ldg(const T *address) {
  return *address;
}
#else
/** `min` and `max`, for one of the types that they choose among. */
#define SIM_MIN_MAX(suffix, T)                                                                     \
  SIM_DEFINE(T, sim_min_##suffix(T a, T b), a < b ? a : b)                                         \
  SIM_DEFINE(T, sim_max_##suffix(T a, T b), a > b ? a : b)
SIM_MIN_MAX(s32, int32_t)
SIM_MIN_MAX(u32, uint32_t)
SIM_MIN_MAX(s64, int64_t)
SIM_MIN_MAX(u64, uint64_t)
// clang-format off
/** One of those, or libm's. */
#define SIM_BY_TYPE(name, a, b)                                                                    \
  _Generic((a) + (b), int: sim_##name##_s32, unsigned: sim_##name##_u32,                           \
           long: sim_##name##_s64, unsigned long: sim_##name##_u64,                                \
           long long: sim_##name##_s64, unsigned long long: sim_##name##_u64,                      \
           float: f##name##f, double: f##name)(a, b)
// clang-format on
#define min(a, b) SIM_BY_TYPE(min, a, b)
#define max(a, b) SIM_BY_TYPE(max, a, b)

/** A packed dot product, signed if `a` is. */
#define SIM_PACKED_DOT(count, first, a, b, c)                                                      \
  ((__typeof__(+(a)))sim_packed_dot(count, first,                                                  \
                                    _Generic(+(a), int                                             \
                                             : true, unsigned                                      \
                                             : false),                                             \
                                    (unsigned)(a), (unsigned)(b), (unsigned)(c)))
#define __dp4a(a, b, c) SIM_PACKED_DOT(4, 0, a, b, c)
#define __dp2a_lo(a, b, c) SIM_PACKED_DOT(2, 0, a, b, c)
#define __dp2a_hi(a, b, c) SIM_PACKED_DOT(2, 2, a, b, c)
#define __ldg(address) (*(address))
#endif
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
