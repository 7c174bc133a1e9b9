#include "chapters/14_split_k/planned.h"
#include "common/harness/chapter.h"
#include "library/kernel_table.h"

extern const KernelInstance f16_half2, bf16_half2;

// With one kernel for each type, the costs need only make a second launch a loss.
static const KernelRow half2_rows[] = {{&f16_half2, SM_75, SM_90A, {1, 1, 1}, 0},
                                       {&bf16_half2, SM_75, SM_90A, {1, 1, 1}, 0}};
static const KernelTable half2_kernels = {half2_rows, 2};

// The tiles and the ring are only for the harness, which makes its edge cases from them.
#define ON_HALVES(table, ban, newest, instruction, n, k, ring)                                     \
  &(const Kernel) {                                                                                \
    .tile_m = 128, .tile_n = (n), .tile_k = (k), .row_alignment = 1, .multiplier = (instruction),  \
    .has_epilogue = true, .stages = (ring), .planner = PLANNER(table, ban, true, newest),          \
    .in_type = IN_BF16,                                                                            \
  }

int main(int argc, char **argv) {
  const Chapter chapter = {
      "17_half",
      {
          {"default", ON_HALVES(&library_kernels, NO_BAN, SM_90A, MULTIPLY_HALF_WGMMA, 256, 64, 4),
           "the tensor cores on floats of 16 bits, with accumulators of 32"},
          {"ampere", ON_HALVES(&library_kernels, NO_BAN, SM_80, MULTIPLY_HALF_MMA, 128, 64, 3),
           "as on a GPU that has no wgmma"},
          {"turing", ON_HALVES(&library_kernels, NO_BAN, SM_75, MULTIPLY_FMA, 128, 32, 0),
           "as on one whose tensor cores have no bf16"},
          {"half2", ON_HALVES(&half2_kernels, NO_BAN, SM_90A, MULTIPLY_HALF2, 128, 32, 0),
           "no tensor cores: two products at a time, with accumulators of 16 bits"},
          {"packed",
           ON_HALVES(&library_kernels, BAN_TRANSPOSED, SM_90A, MULTIPLY_HALF_WGMMA, 256, 64, 4),
           "an operand that does not lie along K is packed, as bytes are"},
      },
  };
  return run_chapter(&chapter, argc, argv);
}
