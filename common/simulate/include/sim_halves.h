// What cuda_fp16.h and cuda_bf16.h share. Each operation is done in double, and rounded once.
#pragma once

#include "cuda_runtime.h"

#include "common/sim/numbers.h"

#include <type_traits>

template <SimNumber number> struct SimHalf {
  unsigned short bits;

  SimHalf() = default;
  template <class T, class = std::enable_if_t<std::is_arithmetic<T>::value>>
  SIM_INLINE SimHalf(T value) : bits(nearest(value)) {}
  SIM_INLINE operator float() const {
    return value_of(bits);
  }
  SIM_INLINE operator float() const volatile {
    return value_of(bits);
  }

  static SIM_INLINE SimHalf of_bits(unsigned short bits) {
    SimHalf made;
    made.bits = bits;
    return made;
  }
  static SIM_INLINE float value_of(unsigned short bits) {
    return (float)sim_number_at(number, sizeof bits, &bits);
  }
  static SIM_INLINE unsigned short nearest(double value) {
    unsigned short bits = 0;
    sim_set_number(number, sizeof bits, &bits, value);
    return bits;
  }
  // The nearest, or its neighbour if that lies on the wrong side of the value.
  static SIM_INLINE SimHalf toward(float value, float limit) {
    const unsigned short bits = nearest(value);
    const float rounded = value_of(bits);
    const bool overshoots =
        (rounded > value && limit < value) || (rounded < value && limit > value);
    return of_bits(bits + (!overshoots ? 0 : fabsf(rounded) > fabsf(value) ? -1 : 1));
  }
};

template <SimNumber number> struct alignas(4) SimHalf2 {
  SimHalf<number> x, y;

  SimHalf2() = default;
  SIM_INLINE SimHalf2(SimHalf<number> low, SimHalf<number> high) : x(low), y(high) {}
};

template <SimNumber kind> struct SimScalar<SimHalf<kind>> {
  typedef SimHalf<kind> Type;
  static constexpr SimNumber number = kind;
};

template <SimNumber kind> struct SimScalar<SimHalf2<kind>> {
  typedef SimHalf2<kind> Type;
  static constexpr SimNumber number = kind;
};

// Templates, so that a half with a float is left to the built-in operator.
#define SIM_HALF_OPERATOR(op)                                                                      \
  template <SimNumber n> SIM_INLINE SimHalf<n> operator op(SimHalf<n> a, SimHalf<n> b) {           \
    return (double)a op(double) b;                                                                 \
  }                                                                                                \
  template <SimNumber n> SIM_INLINE SimHalf2<n> operator op(SimHalf2<n> a, SimHalf2<n> b) {        \
    return {a.x op b.x, a.y op b.y};                                                               \
  }                                                                                                \
  template <SimNumber n>                                                                           \
  SIM_INLINE SimHalf<n> &operator op##=(SimHalf<n> &a, typename SimScalar<SimHalf<n>>::Type b) {   \
    return a = a op b;                                                                             \
  }                                                                                                \
  template <SimNumber n> SIM_INLINE SimHalf2<n> &operator op##=(SimHalf2<n> &a, SimHalf2<n> b) {   \
    return a = a op b;                                                                             \
  }
SIM_HALF_OPERATOR(+)
SIM_HALF_OPERATOR(-)
SIM_HALF_OPERATOR(*)
SIM_HALF_OPERATOR(/)

template <SimNumber n> SIM_INLINE SimHalf<n> operator-(SimHalf<n> a) {
  return -(float)a;
}
template <SimNumber n> SIM_INLINE SimHalf2<n> operator-(SimHalf2<n> a) {
  return {-a.x, -a.y};
}
template <SimNumber n> SIM_INLINE bool operator==(SimHalf2<n> a, SimHalf2<n> b) {
  return a.x == b.x && a.y == b.y;
}
template <SimNumber n> SIM_INLINE bool operator!=(SimHalf2<n> a, SimHalf2<n> b) {
  return !(a == b);
}

#define SIM_HALF_FUNCTION(Result, signature, ...)                                                  \
  SIM_INLINE Result signature {                                                                    \
    return __VA_ARGS__;                                                                            \
  }

// A function of one half and its twin for a pair, ...
#define SIM_HALF_UNARY(H, H2, name, name2, ...)                                                    \
  SIM_HALF_FUNCTION(H, name(H a), __VA_ARGS__)                                                     \
  SIM_HALF_FUNCTION(H2, name2(H2 a), {name(a.x), name(a.y)})
// ... and the same of two. A pair's comparison gives 1 or 0 in each half.
#define SIM_HALF_BINARY(Result, H, H2, name, name2, ...)                                           \
  SIM_HALF_FUNCTION(Result, name(H a, H b), __VA_ARGS__)                                           \
  SIM_HALF_FUNCTION(H2, name2(H2 a, H2 b), {name(a.x, b.x), name(a.y, b.y)})

#define SIM_HALF_MATHS(H, H2, name, ...) SIM_HALF_UNARY(H, H2, h##name, h2##name, __VA_ARGS__)

// Every function of one type. `name` is how its conversions spell it.
#define SIM_HALF_FUNCTIONS(H, H2, name, number)                                                    \
  SIM_HALF_FUNCTION(H, __float2##name(float a), a)                                                 \
  SIM_HALF_FUNCTION(H, __float2##name##_rn(float a), a)                                            \
  SIM_HALF_FUNCTION(H, __float2##name##_rz(float a), H::toward(a, 0))                              \
  SIM_HALF_FUNCTION(H, __float2##name##_ru(float a), H::toward(a, INFINITY))                       \
  SIM_HALF_FUNCTION(H, __float2##name##_rd(float a), H::toward(a, -INFINITY))                      \
  SIM_HALF_FUNCTION(H, __double2##name(double a), a)                                               \
  SIM_HALF_FUNCTION(H, __int2##name##_rn(int a), a)                                                \
  SIM_HALF_FUNCTION(H, __uint2##name##_rn(unsigned a), a)                                          \
  SIM_HALF_FUNCTION(H, __short2##name##_rn(short a), a)                                            \
  SIM_HALF_FUNCTION(float, __##name##2float(H a), a)                                               \
  SIM_HALF_FUNCTION(int, __##name##2int_rn(H a), (int)rintf(a))                                    \
  SIM_HALF_FUNCTION(int, __##name##2int_rz(H a), (int)truncf(a))                                   \
  SIM_HALF_FUNCTION(int, __##name##2int_ru(H a), (int)ceilf(a))                                    \
  SIM_HALF_FUNCTION(int, __##name##2int_rd(H a), (int)floorf(a))                                   \
  SIM_HALF_FUNCTION(H, __ushort_as_##name(unsigned short a), H::of_bits(a))                        \
  SIM_HALF_FUNCTION(H, __short_as_##name(short a), H::of_bits(a))                                  \
  SIM_HALF_FUNCTION(unsigned short, __##name##_as_ushort(H a), a.bits)                             \
  SIM_HALF_FUNCTION(short, __##name##_as_short(H a), a.bits)                                       \
  SIM_HALF_FUNCTION(H2, make_##name##2(H a, H b), {a, b})                                          \
  SIM_HALF_FUNCTION(H2, __halves2##name##2(H a, H b), {a, b})                                      \
  SIM_HALF_FUNCTION(H2, __##name##2##name##2(H a), {a, a})                                         \
  SIM_HALF_FUNCTION(H2, __float2##name##2_rn(float a), {a, a})                                     \
  SIM_HALF_FUNCTION(H2, __floats2##name##2_rn(float a, float b), {a, b})                           \
  SIM_HALF_FUNCTION(H2, __float22##name##2_rn(float2 a), {a.x, a.y})                               \
  SIM_HALF_FUNCTION(float2, __##name##22float2(H2 a), {a.x, a.y})                                  \
  SIM_HALF_FUNCTION(H, __low2##name(H2 a), a.x)                                                    \
  SIM_HALF_FUNCTION(H, __high2##name(H2 a), a.y)                                                   \
  SIM_HALF_FUNCTION(H2, __low2##name##2(H2 a), {a.x, a.x})                                         \
  SIM_HALF_FUNCTION(H2, __high2##name##2(H2 a), {a.y, a.y})                                        \
  SIM_HALF_FUNCTION(H2, __lows2##name##2(H2 a, H2 b), {a.x, b.x})                                  \
  SIM_HALF_FUNCTION(H2, __highs2##name##2(H2 a, H2 b), {a.y, b.y})                                 \
  SIM_HALF_FUNCTION(H2, __lowhigh2highlow(H2 a), {a.y, a.x})                                       \
  SIM_HALF_FUNCTION(float, __low2float(H2 a), a.x)                                                 \
  SIM_HALF_FUNCTION(float, __high2float(H2 a), a.y)                                                \
  SIM_HALF_BINARY(H, H, H2, __hadd, __hadd2, a + b)                                                \
  SIM_HALF_BINARY(H, H, H2, __hsub, __hsub2, a - b)                                                \
  SIM_HALF_BINARY(H, H, H2, __hmul, __hmul2, (a)*b)                                                \
  SIM_HALF_BINARY(H, H, H2, __hdiv, __h2div, a / b)                                                \
  SIM_HALF_BINARY(H, H, H2, __hmax, __hmax2, fmaxf(a, b))                                          \
  SIM_HALF_BINARY(H, H, H2, __hmin, __hmin2, fminf(a, b))                                          \
  SIM_HALF_BINARY(bool, H, H2, __heq, __heq2, a == b)                                              \
  SIM_HALF_BINARY(bool, H, H2, __hne, __hne2, a<b || a> b)                                         \
  SIM_HALF_BINARY(bool, H, H2, __hlt, __hlt2, a < b)                                               \
  SIM_HALF_BINARY(bool, H, H2, __hle, __hle2, a <= b)                                              \
  SIM_HALF_BINARY(bool, H, H2, __hgt, __hgt2, a > b)                                               \
  SIM_HALF_BINARY(bool, H, H2, __hge, __hge2, a >= b)                                              \
  SIM_HALF_FUNCTION(bool, __hisnan(H a), a != a)                                                   \
  SIM_HALF_FUNCTION(int, __hisinf(H a), __builtin_isinf_sign((float)a))                            \
  SIM_HALF_UNARY(H, H2, __hneg, __hneg2, -a)                                                       \
  SIM_HALF_UNARY(H, H2, __habs, __habs2, fabsf(a))                                                 \
  SIM_HALF_MATHS(H, H2, sqrt, sqrtf(a))                                                            \
  SIM_HALF_MATHS(H, H2, rsqrt, 1 / sqrt((double)a))                                                \
  SIM_HALF_MATHS(H, H2, rcp, 1 / (double)a)                                                        \
  SIM_HALF_MATHS(H, H2, exp, expf(a))                                                              \
  SIM_HALF_MATHS(H, H2, exp2, exp2f(a))                                                            \
  SIM_HALF_MATHS(H, H2, log, logf(a))                                                              \
  SIM_HALF_MATHS(H, H2, log2, log2f(a))                                                            \
  SIM_HALF_MATHS(H, H2, sin, sinf(a))                                                              \
  SIM_HALF_MATHS(H, H2, cos, cosf(a))                                                              \
  SIM_HALF_MATHS(H, H2, tanh, tanhf(a))                                                            \
  SIM_HALF_MATHS(H, H2, floor, floorf(a))                                                          \
  SIM_HALF_MATHS(H, H2, ceil, ceilf(a))                                                            \
  SIM_HALF_MATHS(H, H2, rint, rintf(a))                                                            \
  SIM_HALF_MATHS(H, H2, trunc, truncf(a))                                                          \
  SIM_HALF_FUNCTION(H, __hfma(H a, H b, H c), (double)a *(double)b + (double)c)                    \
  SIM_HALF_FUNCTION(H2, __hfma2(H2 a, H2 b, H2 c), sim_half2_fma(number, &a, &b, &c), c)
