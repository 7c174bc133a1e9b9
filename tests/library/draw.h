// Seeded random problems for the library: every shape, layout, stride, alignment and epilogue.
#pragma once

#include "library/layergemm.h"
#include "common/harness/problem.h"

// Where a batch of matrices lies in a buffer of its own, in elements.
typedef struct {
  int64_t first, leading, stride;
  Extent extent;   // of one entry, as it is stored
  bool transposed; // whether that is the transpose of the harness's matrix
} Placement;

typedef struct {
  Problem problem; // its data, as the reference takes it
  Placement a, b, d;
  bool in_place; // C is D
  int64_t workspace_skew;
} Drawn;

// Sizes go up to `largest`, and K further if M and N are small. Whatever the type, A and B are
// drawn as bytes: so sums of floats are whole numbers too, and too small to be rounded.
Drawn draw_problem(uint64_t seed, int32_t largest, InType type);
