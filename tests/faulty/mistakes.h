// The mistakes that the faulty kernel can make.
#pragma once

#include "common/cuda_c.h"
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
  // Only the simulator is sure to report these.
  READ_PAST,
  NO_BARRIER_BEFORE_READ,
  NO_BARRIER_BEFORE_WRITE,
  EARLY_RETURN,
  DEADLOCK,
  ENDLESS_LOOP,
  ENDLESS_BARRIERS,
  // Those of arithmetic.cu, for s32, or for f32 if they are of beta.
  TRANSPOSED,
  COLUMN_MAJOR,
  EDGE_ROWS,
  EDGE_COLS,
  EDGES,
  K_TAIL,
  K_TAIL_AND_ONE_WRONG,
  LAST_TILE,
  UNSIGNED,
  UNSIGNED_A,
  BETA_IGNORED,
  BETA_ADDED,
  BETA_SQUARED,
  ADDED_TO_D,
  TWO_ROUNDINGS,
  MISTAKE_COUNT
} Mistake;

enum { FAULTY_TILE = 8 };

// The kernels have no use for a workspace, so its address carries the mistake.
static __host__ __device__ __forceinline__ Mistake mistake_of(const Gemm *marked) {
  return (Mistake)(uintptr_t)marked->workspace;
}

// A correct A·B in one block, but for the mistake. It needs M·N of at least 2, and f32 or s32.
EXPORTED bool launch_with_mistake(const Gemm *marked);

// The same with alpha and beta, for the mistakes from TRANSPOSED on.
EXPORTED bool launch_arithmetic(const Gemm *marked);
