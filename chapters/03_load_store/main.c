#include "common/harness/chapter.h"

extern const Kernel load_store_kernel, load_store_narrow, load_store_bank_conflicts;

static const Chapter chapter = {
    "03_load_store",
    {
        {"default", &load_store_kernel, "tiles staged in shared memory, 16 bytes at a time"},
        {"narrow", &load_store_narrow, "the same tiles, one byte at a time"},
        {"bank_conflicts", &load_store_bank_conflicts,
         "the same tiles, with no padding between rows"},
    },
};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
