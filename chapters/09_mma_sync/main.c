#include "common/harness/chapter.h"

extern const Kernel mma_sync_kernel, mma_sync_no_swizzle, mma_sync_plain_loads, mma_sync_small_mma,
    mma_sync_small_tile;

static const Chapter chapter = {
    "09_mma_sync",
    {
        {"default", &mma_sync_kernel, "ldmatrix and mma.sync, from swizzled tiles"},
        {"no_swizzle", &mma_sync_no_swizzle, "rows in plain order, so ldmatrix collides"},
        {"plain_loads", &mma_sync_plain_loads, "four ordinary loads for each ldmatrix"},
        {"small_mma", &mma_sync_small_mma, "small_tile, with Turing's m8n8k16 (not on Blackwell)"},
        {"small_tile", &mma_sync_small_tile, "chapter 8's 128 x 128 x 64 tile"},
    },
};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
