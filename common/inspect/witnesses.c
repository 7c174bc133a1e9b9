#include "common/inspect/witnesses.h"

#include "common/cuda_c.h"

enum { MAX_WITNESSES = 2 };

typedef struct {
  int32_t thread;
  const char *deed;
  Calls calls;
} Witness;

static Witness witnesses[MAX_WITNESSES];
static int32_t count;
static struct {
  uint32_t first_block;
  int32_t blocks, block_threads;
} cluster;

void witnesses_restart(uint32_t first_block, int32_t blocks, int32_t block_threads) {
  cluster.first_block = first_block;
  cluster.blocks = blocks;
  cluster.block_threads = block_threads;
  count = 0;
}

void add_witness(int32_t thread, const char *deed, const Calls *calls) {
  assert(count < MAX_WITNESSES);
  witnesses[count++] = (Witness){thread, deed, *calls};
}

bool has_witness(void) {
  return count > 0;
}

void hear_witnesses(void) {
  for (const Witness *witness = witnesses; witness < witnesses + count; ++witness) {
    const int32_t thread = witness->thread % cluster.block_threads;
    explain("  thread %d (warp %d, lane %d)", thread, thread / WARP_THREADS, thread % WARP_THREADS);
    if (cluster.blocks > 1) {
      explain(" of block %u",
              cluster.first_block + (uint32_t)(witness->thread / cluster.block_threads));
    }
    explain(" %s\n", witness->deed);
    for (int32_t i = 0; i < witness->calls.count; ++i) {
      const Line *line = &witness->calls.lines[i];
      explain("    %4s %s:%d, in %s\n", i == 0 ? "at" : "from", line->file, line->number,
              line->function);
    }
  }
}
