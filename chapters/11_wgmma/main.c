#include "common/harness/chapter.h"

extern const Kernel wgmma_kernel, wgmma_wait_each_step, wgmma_across;

static const Chapter chapter = {
    "11_wgmma",
    {
        {"default", &wgmma_kernel, "warpgroups multiply straight from shared memory"},
        {"wait_each_step", &wgmma_wait_each_step, "each step is finished before the next starts"},
        {"across", &wgmma_across, "neighbouring blocks share A, not B"},
    },
};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
