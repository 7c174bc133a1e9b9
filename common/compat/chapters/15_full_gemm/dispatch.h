/** @file
 * Layer 15, the dispatcher: pack whichever operands need it, and then follow chapter 14's plan.
 */
#pragma once

#include "chapters/14_split_k/plan.h"
#include "chapters/15_full_gemm/packing.h"

// [dispatch]
/** All that one call will do. In the workspace, the partial sums follow the copies. */
typedef struct {
  Packing packing;
  Plan plan;
  size_t workspace_bytes;
} Dispatch;

/** Decides, and launches nothing. */
Dispatch decide(const Stack *stack, Card card);

/** Launches it all. The stack's workspace must be aligned. */
bool carry_out(const Dispatch *dispatch, const Stack *stack);
// [dispatch]
