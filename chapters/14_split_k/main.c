#include "chapters/14_split_k/planned.h"
#include "common/harness/chapter.h"
#include "library/kernel_table.h"

// The tiles are only for the harness, which makes its edge cases from them.
#define PLANNED(ban)                                                                               \
  &(const Kernel) {                                                                                \
    .tile_m = 64, .tile_n = 128, .tile_k = 128, .row_alignment = 16, .multiplier = MULTIPLY_WGMMA, \
    .has_epilogue = true, .stages = 4, .planner = PLANNER(&library_kernels, ban, false, SM_90A),   \
  }

int main(int argc, char **argv) {
  const Chapter chapter = {
      "14_split_k",
      {
          {"default", PLANNED(NO_BAN), "tiles, slices of K and pieces of D to suit the shape"},
          {"large_tiles", PLANNED(BAN_SMALL_TILES), "the GPU's largest tiles, for every shape"},
          {"no_split", PLANNED(BAN_SPLIT), "a block adds up all of K"},
          {"always_split", PLANNED(BAN_WHOLE_K), "K goes in two slices or more"},
          {"no_few_rows", PLANNED(BAN_FEW_ROWS), "every operand goes through shared memory"},
          {"no_cut", PLANNED(BAN_CUT), "one kernel takes all of D"},
          {"few_widths", PLANNED(BAN_ODD_WIDTHS), "every side of a tile is a power of two"},
          {"no_swap", PLANNED(BAN_SWAP), "A is always wgmma's first operand, of 64 rows"},
          {"no_multicast", PLANNED(BAN_MULTICAST), "each block loads all that it needs"},
          {"no_pdl", PLANNED(BAN_OVERLAP), "a kernel starts only when the one before has ended"},
      },
  };
  return run_chapter(&chapter, argc, argv);
}
