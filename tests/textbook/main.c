// A chapter whose variants use CUDA's own words, or make a reader's usual mistakes.
#include "common/harness/chapter.h"
#include "tests/textbook/kernels.h"

static const Chapter chapter = {
    "textbook",
    {{"default", &grid_kernel, "a grid of three dimensions, in which each warp reduces"},
     {"split", &split_kernel, "slices of K, added by atomics"},
     {"racing", &racing_kernel, "the same, with D cleared in the same launch"},
     {"unset", &unset_kernel, "its accumulators are never set"},
     {"row_major", &row_major_kernel, "reads B as other books have it"},
     {"flat", &flat_kernel, "uses y in a launch of one dimension"},
     {"ring_tail", &ring_tail_kernel, "drops K's remainder at one phase of its ring"},
     {"scaling", &scaling_kernel, "multiplies D by beta"},
     {"loose", &loose_kernel, "casts an array of bytes that has no alignment"},
     {"undescribed", &undescribed_kernel, "has only .launch"}}};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
