/** @file
 * Ways to spend registers well. None changes a result, so none has a model.
 */
#pragma once

#include "common/cuda_c.h"

/** This warp's number in its block. Every lane must call it.
 *
 * Having lane 0 tell the rest (`shfl`) proves to the compiler that they agree. It then keeps the
 * number, and all that follows from it, in registers that the warp shares.
 */
ISA_INLINE int32_t warp_index(void) {
#ifdef __NVCC__
  return __shfl_sync(0xFFFFFFFF, (int32_t)(threadIdx.x / WARP_THREADS), 0);
#else
  return (int32_t)(threadIdx.x / WARP_THREADS);
#endif
}

/** The same proof, for any value on which the lanes agree. Every lane must call it. */
ISA_INLINE int32_t warp_uniform(int32_t value) {
#ifdef __NVCC__
  return __shfl_sync(0xFFFFFFFF, value, 0);
#else
  return value;
#endif
}

/** `elect.sync`, of sm_90: true in one lane. Every lane must call it.
 *
 * After a test of the lane's number, the compiler would wrap each TMA instruction in a loop over
 * the lanes that passed. After this, it knows that there is only one.
 */
ISA_INLINE bool elect_one(void) {
#ifdef __NVCC__
  uint32_t elected;
  asm volatile("{ .reg .pred me; elect.sync _|me, 0xFFFFFFFF; selp.u32 %0, 1, 0, me; }"
               : "=r"(elected));
  return elected != 0;
#else
  return threadIdx.x % WARP_THREADS == 0;
#endif
}

/** The same value, which the compiler must take to be new. What is worked out from it then stays
 * inside its loop, and holds no registers in between.
 */
ISA_INLINE uint32_t unhoisted(uint32_t value) {
#ifdef __NVCC__
  asm volatile("" : "+r"(value));
#endif
  return value;
}

// [setmaxnreg]
/** `setmaxnreg`, of sm_90a: a whole warpgroup gives up all but 24 registers a thread, ... */
ISA_INLINE void give_up_registers(void) {
#ifdef __NVCC__
  asm volatile("setmaxnreg.dec.sync.aligned.u32 24;");
#endif
}

/** ... so that two others can each have 240. All three began with 168. */
ISA_INLINE void claim_registers(void) {
#ifdef __NVCC__
  asm volatile("setmaxnreg.inc.sync.aligned.u32 240;");
#endif
}
// [setmaxnreg]
