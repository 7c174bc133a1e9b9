#include "common/harness/chapter.h"

extern const Kernel wmma_kernel, wmma_small_warp, wmma_store_conflicts, wmma_no_prefetch,
    wmma_guarded_stores;

static const Chapter chapter = {
    "08_wmma",
    {
        {"default", &wmma_kernel, "a warp multiplies 16 x 16 squares on the tensor cores"},
        {"small_warp", &wmma_small_warp, "a warp tile of 32 x 32, in place of 64 x 64"},
        {"store_conflicts", &wmma_store_conflicts, "no padding between the squares"},
        {"no_prefetch", &wmma_no_prefetch, "tiles are loaded only when they are needed"},
        {"guarded_stores", &wmma_guarded_stores, "every subtile takes the guarded way out"},
    },
};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
