// Now common/batch.h, common/gpu.h and common/launch.h.
#pragma once

#include "common/batch.h"
#include "common/gpu.h"
#include "common/launch.h"

// Spacing has gained fields, and the zeros that older initializers leave in them are right.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

typedef Batch Stack;
typedef Gpu Card;
#define a_by_columns a_column_major
#define b_by_rows b_row_major
#define find_card find_gpu

typedef void (*StackFunction)(Stack stack);
DEFINE_LAUNCHER(launch_with_stack, Stack)

static inline bool launch_stacked(StackFunction function, int64_t blocks, int32_t threads,
                                  const Stack *stack) {
  return launch_with_stack(function, (LaunchConfig){blocks, threads, 0, 1}, stack);
}
