/** @file
 * `ld` and `st`: the memory that an access goes to, and the rule that it must obey.
 *
 * PTX has a load and a store for each space (LDG and STG, LDS and STS in the disassembly), and a
 * slower generic pair for an address whose space the compiler cannot tell.
 */
#pragma once

#include "common/cuda_c.h"

/** Global memory is the GPU's DRAM. Shared memory is on the chip, and belongs to one block. */
typedef enum { GLOBAL, SHARED } MemorySpace;

/** Whether an access of `width` bytes may begin at `address`. */
ISA_INLINE bool is_aligned(const void *address, int width) {
  return (uintptr_t)address % (uintptr_t)width == 0;
}

/** Promises that `width` bytes at `address` lie in `space`, at a multiple of `width`.
 *
 * nvcc takes the promise and picks that space's instruction. The simulator checks it.
 */
ISA_INLINE void promise_access(MemorySpace space, const void *address, int width) {
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
  __builtin_assume(space == GLOBAL ? __isGlobal(address) : __isShared(address));
#elif !defined(__NVCC__)
  WATCH(watch_promise(address, __builtin_return_address(0)));
  sim_check_access(space == SHARED, address, (size_t)width);
#endif
}

/** Promises that nothing will come of reading these bytes of shared memory, so they may be junk.
 *
 * It is no instruction. It only stops the inspector from reporting that nothing wrote them.
 */
ISA_INLINE void promise_unused(const void *shared, size_t bytes) {
#ifndef __NVCC__
  WATCH(watch_unused(shared, bytes));
#endif
}

/** A pointer into shared memory as the small integer that PTX takes. */
ISA_INLINE uint32_t shared_address(const void *pointer) {
#ifdef __NVCC__
  return (uint32_t)__cvta_generic_to_shared(pointer);
#else
  return sim_shared_address(pointer);
#endif
}

// [swizzle]
/** Where the TMA and wgmma keep a byte of a tile that has rows of 128 bytes. */
ISA_INLINE uint32_t swizzle_128(uint32_t offset) {
  return offset ^ (offset / 128 % 8 * 16);
}
// [swizzle]
