/** @file
 * `cp.async`: a copy from global to shared memory that passes through no register, and that the
 * thread does not wait for until it chooses to. The disassembly calls it LDGSTS. From sm_80 on.
 */
#pragma once

#include "common/isa/memory_space.h"

#include <string.h>

#ifndef __NVCC__
// [meaning]
/** A copy on its way. */
typedef struct {
  int8_t *to;
  const int8_t *from;
} AsyncCopy;

/** What has happened by the time that the thread's wait returns. */
ISA_INLINE void cp_async_meaning(const void *arguments) {
  const AsyncCopy *copy = (const AsyncCopy *)arguments;
  memcpy(copy->to, copy->from, 16);
}
// [meaning]
#endif

// [copy]
/** Starts to copy 16 bytes, at multiples of 16. Until it is waited for, `to` may hold anything. */
ISA_INLINE void cp_async(int8_t *to, const int8_t *from) {
#ifdef __NVCC__
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;"
               :
               : "r"(shared_address(to)), "l"(from)
               : "memory");
#else
  WATCH_INSTRUCTION(OP_CP_ASYNC);
  promise_access(SHARED, to, 16);
  promise_access(GLOBAL, from, 16);
  WATCH(watch_operand(from, 16));
  WATCH(watch_operand(to, 16));
  sim_spoil(to, 16);
  const AsyncCopy copy = {to, from};
  sim_defer(SIM_COPIES, cp_async_meaning, &copy, sizeof copy);
#endif
}
// [copy]

/** Makes one group of the copies that this thread has started since the last. It may be empty. */
ISA_INLINE void cp_async_commit(void) {
#ifdef __NVCC__
  asm volatile("cp.async.commit_group;" ::: "memory");
#else
  sim_commit(SIM_COPIES);
#endif
}

/** Waits for all of this thread's groups but the newest `unfinished`, a constant. More than 4 count
 * as 4. */
ISA_INLINE void cp_async_wait(int unfinished) {
#ifdef __NVCC__
  switch (min(unfinished, 4)) { // the number is part of the instruction
  case 4:
    asm volatile("cp.async.wait_group 4;" ::: "memory");
    break;
  case 3:
    asm volatile("cp.async.wait_group 3;" ::: "memory");
    break;
  case 2:
    asm volatile("cp.async.wait_group 2;" ::: "memory");
    break;
  case 1:
    asm volatile("cp.async.wait_group 1;" ::: "memory");
    break;
  default:
    asm volatile("cp.async.wait_group 0;" ::: "memory");
  }
#else
  sim_finish_groups(SIM_COPIES, min(unfinished, 4));
#endif
}
