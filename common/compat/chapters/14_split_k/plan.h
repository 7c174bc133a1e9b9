/** @file
 * Layer 14, the plan: which kernel takes which piece of D, and in how many slices of K.
 */
#pragma once

#include "chapters/01_coords/coord.h"
#include "common/stack.h"

/** The kernels that a plan may use. */
typedef enum {
  FEW_ROWS,
  SMALL_MMA,
  TURING,
  AMPERE,
  SMALL,
  SQUARE,
  NARROW,
  WIDE,
  LOOSE,
  CHOICES
} Choice;

/** Those kernels, for signed A. */
extern const Kernel *const signed_kernels[CHOICES];

/** What a plan may not do. Each is a variant. */
typedef enum { NO_BAN, BAN_SPLIT, BAN_WHOLE_K, BAN_CUT, BAN_FEW_ROWS, BAN_SMALL_TILES } Ban;

// [plan]
/** A rectangle of D, and how to compute it. */
typedef struct {
  Coord corner, size;
  Choice choice;
  int32_t slice_k; ///< 0 for all of K at once.
  double us;       ///< The estimate of its time.
} Piece;

/** All of D: one piece, or a large one and the strips to its right and below. */
typedef struct {
  Piece pieces[3];
  int32_t count;
} Plan;

/** The plan that should be quickest. Its workspace depends only on the sizes, and the card. */
Plan make_plan(const Stack *stack, Card card, Ban ban);

/** The workspace that it needs. */
size_t plan_workspace(const Plan *plan, const Gemm *problem);

/** Launches it. A and B must be as chapter 13 needs them, and their members whole rows apart. */
bool follow_plan(const Plan *plan, const Kernel *const kernels[CHOICES], const Stack *stack);
// [plan]

/** Prints a line for each piece. The library has no use for it. */
void print_plan(const Plan *plan, int32_t k);
