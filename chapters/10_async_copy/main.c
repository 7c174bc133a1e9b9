#include "common/harness/chapter.h"

extern const Kernel async_copy_kernel, async_copy_two_stages, async_copy_shallow,
    async_copy_no_lookahead, async_copy_compact;

static const Chapter chapter = {
    "10_async_copy",
    {
        {"default", &async_copy_kernel, "a ring of stages, filled by cp.async"},
        {"two_stages", &async_copy_two_stages, "a ring of two stages"},
        {"shallow", &async_copy_shallow, "six stages, 64 bytes deep"},
        {"no_lookahead", &async_copy_no_lookahead, "operands are loaded only when they are needed"},
        {"compact", &async_copy_compact, "three stages, 64 bytes deep, which suit a smaller SM"},
    },
};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
