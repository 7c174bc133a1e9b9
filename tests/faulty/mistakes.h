// The mistakes that the faulty kernel can make.
#pragma once

#include "common/gemm.h"

typedef enum {
  NO_MISTAKE,
  WRONG_VALUE,
  NOT_A_NUMBER,
  UNWRITTEN,
  WRITE_PAST,
  WRITE_BEFORE,
  WRITE_PADDING,
  READ_PADDING,
  WILD_ADDRESS,
  MISALIGNED,
  TOO_MUCH_SHARED,
  TOO_MANY_THREADS,
  // Only the simulator is sure to report the rest.
  READ_PAST,
  NO_BARRIER_BEFORE_READ,
  NO_BARRIER_BEFORE_WRITE,
  EARLY_RETURN,
  DEADLOCK,
  ENDLESS_LOOP,
  ENDLESS_BARRIERS,
  MISTAKE_COUNT
} Mistake;

// A correct GEMM in one block, but for the mistake. It needs M·N of at least 2, and f32 or s32.
EXPORTED bool launch_with_mistake(Mistake mistake, const Gemm *problem);
