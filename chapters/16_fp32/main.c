#include "chapters/14_split_k/planned.h"
#include "common/harness/chapter.h"
#include "library/kernel_table.h"

extern const KernelInstance fp32_along_k, fp32_plain_seats;

// With only one kernel to choose, the costs need only make a second launch a loss.
#define ONLY(kernel)                                                                               \
  &(const KernelTable) {                                                                           \
    &(const KernelRow){kernel, SM_75, SM_90A, {1, 1, 1}, 0}, 1                                     \
  }

#define ON_FLOATS(table, m, n)                                                                     \
  &(const Kernel) {                                                                                \
    .tile_m = (m), .tile_n = (n), .tile_k = 16, .row_alignment = 1, .multiplier = MULTIPLY_FMA,    \
    .has_epilogue = true, .planner = PLANNER((table), NO_BAN, true, SM_90A), .in_type = IN_F32,    \
  }

int main(int argc, char **argv) {
  const Chapter chapter = {
      "16_fp32",
      {
          {"default", ON_FLOATS(&library_kernels, 128, 128),
           "chapter 7 with fma, on transposed tiles"},
          {"along_k", ON_FLOATS(ONLY(&fp32_along_k), 112, 64),
           "only the type changes: chapter 7's tiles and shapes"},
          {"plain_seats", ON_FLOATS(ONLY(&fp32_plain_seats), 128, 128),
           "the lanes load in plain order, not in pairs"},
      },
  };
  return run_chapter(&chapter, argc, argv);
}
