#include "common/harness/chapter.h"

extern const Kernel persistent_kernel, persistent_one_tile, persistent_no_cluster,
    persistent_row_order, persistent_one_way, persistent_every_sm, persistent_no_backlog;

static const Chapter chapter = {
    "13_persistent",
    {
        {"default", &persistent_kernel, "clusters stay, and store each tile under the next"},
        {"one_tile", &persistent_one_tile, "each block takes one tile, and ends"},
        {"no_cluster", &persistent_no_cluster, "each block loads all of its B"},
        {"row_order", &persistent_row_order, "work tiles go along whole rows of D"},
        {"one_way", &persistent_one_way, "every raster group, and every K, runs forward"},
        {"every_sm", &persistent_every_sm, "a block for every SM, however the work divides"},
        {"no_backlog", &persistent_no_backlog, "a tile is stored before the next begins"},
    },
};

int main(int argc, char **argv) {
  return run_chapter(&chapter, argc, argv);
}
