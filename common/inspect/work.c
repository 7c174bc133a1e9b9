#include "common/inspect/work.h"

#include "common/inspect/global_races.h"
#include "common/inspect/source.h"

enum {
  SAMPLE_SHARE = 256, // a launch is judged once it has used this fraction of a limit
  FIRST_BLOCK_DOUBT = 8,
  MOST_TOUCHED_MIB = 256,
};

uint64_t steps_taken, named_multiplies;
_Thread_local uint64_t sim_float_products;
static uint64_t most_steps;
static struct {
  uint64_t block, blocks;
  uint64_t first_step, block_step; // at which it began, and its running block did
  uint64_t last_block_steps;
} launch;

void limit_work(uint64_t steps) {
  most_steps = steps;
}

void begin_block_work(uint64_t block, uint64_t blocks) {
  launch.first_step = block == 0 ? steps_taken : launch.first_step;
  launch.last_block_steps = steps_taken - launch.block_step;
  launch.block_step = steps_taken;
  launch.block = block;
  launch.blocks = blocks;
}

// The first block often has extra work, so it counts for only a part of what it has done so far.
static double steps_to_come(void) {
  const double so_far = (double)(steps_taken - launch.first_step);
  const double each = launch.block < 2
                          ? so_far / FIRST_BLOCK_DOUBT
                          : fmin(so_far / (double)launch.block, (double)launch.last_block_steps);
  return so_far * SAMPLE_SHARE < (double)most_steps
             ? 0
             : each * (double)(launch.blocks - launch.block - 1);
}

void check_work(void) {
  if (most_steps > 0 && (double)steps_taken + steps_to_come() > (double)most_steps) {
    give_up(
        "this is too much to inspect: the kernels would take more than the limit of %.3g steps. "
        "Try a smaller size, fewer launches, or --no-inspect.",
        (double)most_steps);
  }
  if (most_steps > 0 && stamped_bytes() > (size_t)MOST_TOUCHED_MIB << 20) {
    give_up("this is too much to inspect: one launch may touch %d MiB of global memory. Try a "
            "smaller size, or --no-inspect.",
            MOST_TOUCHED_MIB);
  }
}
