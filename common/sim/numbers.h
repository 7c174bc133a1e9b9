/** @file
 * Numbers of any of the GPU's types, for the models that serve them all.
 */
#pragma once

#include "common/sim/language.h"

SIM_BEGIN_C
/** How bits are read as a number. Wider than one half, the last two are pairs. */
typedef enum { SIM_SIGNED, SIM_UNSIGNED, SIM_FLOAT, SIM_F16, SIM_BF16 } SimNumber;

/** What some bits stand for, ... */
double sim_number_at(SimNumber number, size_t bytes, const void *bits);

/** ... and the bits of the nearest number. Integers wrap. */
void sim_set_number(SimNumber number, size_t bytes, void *bits, double value);

/** A multiply-add of pairs of halves: `c` becomes a·b + c. */
void sim_half2_fma(SimNumber number, const void *a, const void *b, void *c);
SIM_END_C

#ifdef __cplusplus
/** How a type's bits are read. cuda_fp16.h adds its own. */
template <class T> struct SimScalar {
  typedef T Type; ///< As a parameter, this takes whatever converts to T.
  static constexpr SimNumber number = T(0.5) != 0 ? SIM_FLOAT
                                      : T(-1) < 0 ? SIM_SIGNED
                                                  : SIM_UNSIGNED;
};
#endif
