#include "common/harness/chapter.h"

extern const Kernel thread_mma_kernel;

static const Chapter chapter = {
    "04_thread_mma",
    {
        {"default", &thread_mma_kernel, "each thread adds up outer products"},
    },
};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
