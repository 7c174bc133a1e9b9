/** @file
 * Layer 15, the dispatcher: pack whichever operands need it, and then follow chapter 14's plan.
 */
#pragma once

#include "chapters/14_split_k/plan.h"
#include "chapters/15_full_gemm/pack.h"

enum {
  MOST_ROWS = 1 << 30,       ///< In all the members of a stack together.
  WORKSPACE_ALIGNMENT = 256, ///< Of the workspace, and of each thing in it.
};

// [dispatch]
/** All that one call will do. The workspace holds B's copy, then A's, then the partial sums. */
typedef struct {
  Operand given[2];     ///< A and B.
  size_t copy_bytes[2]; ///< 0 for one that is used where it lies.
  Plan plan;
  size_t workspace_bytes;
} Dispatch;

/** Decides, and launches nothing. */
Dispatch decide(const Stack *stack, Card card);

/** Launches it all. The stack's workspace must be aligned. */
bool carry_out(const Dispatch *dispatch, const Stack *stack);
// [dispatch]
