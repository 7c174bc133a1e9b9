#include "common/harness/chapter.h"

extern const Kernel tma_kernel, tma_two_stages, tma_slab_stores;

static const Chapter chapter = {
    "12_tma",
    {
        {"default", &tma_kernel, "a producer thread drives the TMA"},
        {"two_stages", &tma_two_stages, "a ring of two stages"},
        {"slab_stores", &tma_slab_stores, "D is stored by the threads, in subtiles"},
    },
};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
