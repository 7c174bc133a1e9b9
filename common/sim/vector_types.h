/** @file
 * CUDA's vector types, from `char1` to `double4`, with their alignments; and `dim3`.
 */
#pragma once

#include "common/sim/language.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
/** The four vectors of one element type, and their `make_` functions. */
#define SIM_VECTORS(name, T)                                                                       \
  typedef struct name##1 {                                                                         \
    T x;                                                                                           \
  }                                                                                                \
  name##1;                                                                                         \
  typedef struct __attribute__((aligned(2 * sizeof(T)))) name##2 {                                 \
    T x, y;                                                                                        \
  }                                                                                                \
  name##2;                                                                                         \
  typedef struct name##3 {                                                                         \
    T x, y, z;                                                                                     \
  }                                                                                                \
  name##3;                                                                                         \
  typedef struct __attribute__((aligned(sizeof(T) < 4 ? 4 * sizeof(T) : 16))) name##4 {            \
    T x, y, z, w;                                                                                  \
  }                                                                                                \
  name##4;                                                                                         \
  SIM_MAKE(name##1, (T x), x)                                                                      \
  SIM_MAKE(name##2, (T x, T y), x, y)                                                              \
  SIM_MAKE(name##3, (T x, T y, T z), x, y, z)                                                      \
  SIM_MAKE(name##4, (T x, T y, T z, T w), x, y, z, w)
/** See SIM_VECTORS. */
#define SIM_MAKE(Vector, parameters, ...)                                                          \
  static SIM_INLINE Vector make_##Vector parameters {                                              \
    return (Vector){__VA_ARGS__};                                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

SIM_VECTORS(char, signed char)
SIM_VECTORS(uchar, unsigned char)
SIM_VECTORS(short, short)
SIM_VECTORS(ushort, unsigned short)
SIM_VECTORS(int, int)
SIM_VECTORS(uint, unsigned)
SIM_VECTORS(long, long)
SIM_VECTORS(ulong, unsigned long)
SIM_VECTORS(longlong, long long)
SIM_VECTORS(ulonglong, unsigned long long)
SIM_VECTORS(float, float)
SIM_VECTORS(double, double)

/** The size of a grid or of a block. */
typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x(width), y(height), z(depth) {}
  constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  constexpr operator uint3() const {
    return uint3{x, y, z};
  }
#endif
} dim3;
