/** @file
 * Atomic functions and fences. Only one thread runs at a time, so each is plain arithmetic.
 */
#pragma once

#include "common/sim/numbers.h"

SIM_BEGIN_C
/** What an atomic function does. */
typedef enum {
  SIM_ADD,
  SIM_SUB,
  SIM_MIN,
  SIM_MAX,
  SIM_INC,
  SIM_DEC,
  SIM_AND,
  SIM_OR,
  SIM_XOR,
  SIM_EXCH,
  SIM_CAS
} SimAtomic;

/** `operands` holds the value, and for SIM_CAS then what to compare. It gets the old value. */
void sim_atomic(SimAtomic kind, SimNumber number, size_t bytes, void *address, void *operands);

/** Lets an atomic function that follows tell others of this thread's earlier accesses. */
void sim_fence(bool beyond_block);

/** Gives the other threads a turn. */
void sim_yield(void);
SIM_END_C

// NOLINTBEGIN(bugprone-reserved-identifier): these names are CUDA's
#define __threadfence() sim_fence(true)
#define __threadfence_system() sim_fence(true)
#define __threadfence_block() sim_fence(false)
#define __nanosleep(nanoseconds) ((void)(nanoseconds), sim_yield())
// NOLINTEND(bugprone-reserved-identifier)

#ifdef __cplusplus
// They are templates, so that a program may still write its own atomicMax(float *, float).
#define SIM_ATOMIC(name, kind)                                                                     \
  template <class T> SIM_INLINE T name(T *address, typename SimScalar<T>::Type value) {            \
    static_assert(kind == SIM_ADD || kind == SIM_EXCH || SimScalar<T>::number < SIM_FLOAT,         \
                  #name " takes integers only");                                                   \
    sim_atomic(kind, SimScalar<T>::number, sizeof value, address, &value);                         \
    return value;                                                                                  \
  }
#define SIM_ATOMICS(scope)                                                                         \
  SIM_ATOMIC(atomicAdd##scope, SIM_ADD)                                                            \
  SIM_ATOMIC(atomicSub##scope, SIM_SUB)                                                            \
  SIM_ATOMIC(atomicMin##scope, SIM_MIN)                                                            \
  SIM_ATOMIC(atomicMax##scope, SIM_MAX)                                                            \
  SIM_ATOMIC(atomicInc##scope, SIM_INC)                                                            \
  SIM_ATOMIC(atomicDec##scope, SIM_DEC)                                                            \
  SIM_ATOMIC(atomicAnd##scope, SIM_AND)                                                            \
  SIM_ATOMIC(atomicOr##scope, SIM_OR)                                                              \
  SIM_ATOMIC(atomicXor##scope, SIM_XOR)                                                            \
  SIM_ATOMIC(atomicExch##scope, SIM_EXCH)                                                          \
  template <class T>                                                                               \
  SIM_INLINE T atomicCAS##scope(T *address, typename SimScalar<T>::Type compare,                   \
                                typename SimScalar<T>::Type value) {                               \
    static_assert(SimScalar<T>::number < SIM_FLOAT, "atomicCAS takes integers only");              \
    T operands[] = {value, compare};                                                               \
    sim_atomic(SIM_CAS, SIM_UNSIGNED, sizeof value, address, operands);                            \
    return operands[0];                                                                            \
  }
SIM_ATOMICS()
SIM_ATOMICS(_block)
SIM_ATOMICS(_system)
#else
/** One atomic function, on whatever `address` points to. */
#define SIM_ATOMIC(kind, address, ...)                                                             \
  __extension__({                                                                                  \
    typedef __typeof__(*(address)) SimOperand;                                                     \
    SimOperand sim_operands[] = {__VA_ARGS__};                                                     \
    sim_atomic(kind,                                                                               \
               _Generic(*sim_operands, float                                                       \
                        : SIM_FLOAT, double                                                        \
                        : SIM_FLOAT, default                                                       \
                        : (SimOperand)-1 > 0 ? SIM_UNSIGNED : SIM_SIGNED),                         \
               sizeof(SimOperand), address, sim_operands);                                         \
    *sim_operands;                                                                                 \
  })
#define atomicAdd(address, value) SIM_ATOMIC(SIM_ADD, address, value)
#define atomicSub(address, value) SIM_ATOMIC(SIM_SUB, address, value)
#define atomicMin(address, value) SIM_ATOMIC(SIM_MIN, address, value)
#define atomicMax(address, value) SIM_ATOMIC(SIM_MAX, address, value)
#define atomicInc(address, value) SIM_ATOMIC(SIM_INC, address, value)
#define atomicDec(address, value) SIM_ATOMIC(SIM_DEC, address, value)
#define atomicAnd(address, value) SIM_ATOMIC(SIM_AND, address, value)
#define atomicOr(address, value) SIM_ATOMIC(SIM_OR, address, value)
#define atomicXor(address, value) SIM_ATOMIC(SIM_XOR, address, value)
#define atomicExch(address, value) SIM_ATOMIC(SIM_EXCH, address, value)
#define atomicCAS(address, compare, value) SIM_ATOMIC(SIM_CAS, address, value, compare)
#endif
