/** @file
 * Layer 15, on the host: which operands must be packed, and where their copies go.
 */
#pragma once

#include "chapters/15_full_gemm/pack.h"

enum {
  MOST_ROWS = 1 << 30,       ///< In all the members of a stack together.
  WORKSPACE_ALIGNMENT = 256, ///< Of the workspace, and of each thing in it.
};

// [packing]
/** What will be packed. The workspace begins with B's copy, and then A's. */
typedef struct {
  Operand given[2];     ///< A and B.
  size_t copy_bytes[2]; ///< 0 for one that is used where it lies.
} Packing;
// [packing]

/** Whether D has no element, so that there is nothing to do. */
static inline bool is_empty(const Stack *stack) {
  return stack->spacing.count == 0 || stack->problem.m == 0 || stack->problem.n == 0;
}

/** Decides, and launches nothing. */
Packing decide_packing(const Stack *stack);

/** launch_packing(), or chapter 16's in its place. */
typedef bool (*Packer)(const Operand *from, const Operand *to);

/** Launches the packing, and points the stack at the copies, and at the rest of its workspace. */
bool pack_stack(const Packing *packing, Packer packer, Stack *stack);
