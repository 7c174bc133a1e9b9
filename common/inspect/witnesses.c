#include "common/inspect/witnesses.h"

#include "common/sim/names.h"

static Fault coming, told;
static struct {
  uint64_t first_block;
  int32_t blocks, block_threads;
} cluster;

void witnesses_restart(uint64_t first_block, int32_t blocks, int32_t block_threads) {
  cluster.first_block = first_block;
  cluster.blocks = blocks;
  cluster.block_threads = block_threads;
  coming.witness_count = told.witness_count = 0;
  coming.area = told.area = NULL;
}

void add_witness_from(uint64_t first_block, int32_t thread, const char *deed, const Calls *calls) {
  assert(coming.witness_count < MAX_WITNESSES);
  coming.witnesses[coming.witness_count++] =
      (Witness){first_block + (uint64_t)(thread / cluster.block_threads),
                thread % cluster.block_threads, deed, *calls};
}

void add_witness(int32_t thread, const char *deed, const Calls *calls) {
  add_witness_from(cluster.first_block, thread, deed, calls);
}

void mark_scene(const Area *area, size_t offset) {
  coming.area = area;
  coming.offset = (ptrdiff_t)offset;
}

bool has_witness(void) {
  return coming.witness_count > 0;
}

void hear_witnesses(void) {
  const Witness *witnesses = coming.witnesses;
  const int32_t count = coming.witness_count;
  for (const Witness *witness = witnesses; witness < witnesses + count; ++witness) {
    const int32_t thread = witness->thread;
    explain("  thread %s (warp %d, lane %d)", thread_name(thread), thread / WARP_THREADS,
            thread % WARP_THREADS);
    if (cluster.blocks > 1 || witnesses[0].block != witnesses[count - 1].block) {
      explain(" of block %s", block_name(witness->block));
    }
    explain(" %s\n", witness->deed);
    explain_calls(&witness->calls);
  }
  told = coming;
  coming = (Fault){0};
}

const Fault *last_fault(void) {
  return &told;
}
