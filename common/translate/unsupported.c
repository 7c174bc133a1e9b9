// What only a GPU can do, where no compiler would say so plainly.
#include "common/translate/tokens.h"
#include "common/translate/translate.h"

#include <string.h>

// The first that an asm statement's text holds is the one named.
static const struct {
  const char *ptx, *instead;
} instructions[] = {
    {"wgmma.mma_async", "wgmma() in common/isa/wgmma_async.h"},
    {"wgmma.fence", "wgmma_fence() in common/isa/wgmma_async.h"},
    {"wgmma.commit_group", "wgmma_commit() in common/isa/wgmma_async.h"},
    {"wgmma.wait_group", "wgmma_wait_for_all() in common/isa/wgmma_async.h"},
    {"wmma.load", "wmma_load_a() in common/isa/wmma.h"},
    {"wmma.store", "wmma_store() in common/isa/wmma.h"},
    {"wmma.mma", "wmma_mma() in common/isa/wmma.h"},
    {"mma.sync.aligned.m8n8k16", "mma_8x8x16() in common/isa/mma_s8.h"},
    {"mma.sync.aligned.m16n8k32", "mma_16x8x32() in common/isa/mma_s8.h"},
    {"mma.sync.aligned.m16n8k16", "mma_16x8x16() in common/isa/mma_half.h"},
    {"ldmatrix", "ldmatrix_x4() in common/isa/ldmatrix.h"},
    {"cp.async.bulk.tensor.2d.global", "tma_store() in common/isa/cp_async_bulk.h"},
    {"cp.async.bulk.wait_group", "tma_store_wait() in common/isa/cp_async_bulk.h"},
    {"cp.async.bulk", "tma_load() in common/isa/cp_async_bulk.h"},
    {"cp.async.commit_group", "cp_async_commit() in common/isa/cp_async.h"},
    {"cp.async.wait", "cp_async_wait() in common/isa/cp_async.h"},
    {"cp.async", "cp_async() in common/isa/cp_async.h"},
    {"fence.mbarrier_init", "mbarrier_publish() in common/isa/mbarrier.h"},
    {"mbarrier.init", "mbarrier_init() in common/isa/mbarrier.h"},
    {"mbarrier.arrive.expect_tx", "mbarrier_arrive_expecting() in common/isa/mbarrier.h"},
    {"mbarrier.arrive", "mbarrier_arrive() in common/isa/mbarrier.h"},
    {"mbarrier.try_wait", "mbarrier_wait() in common/isa/mbarrier.h"},
    {"fence.proxy", "proxy_fence() in common/isa/proxy_fence.h"},
    {"barrier.cluster", "cluster_sync() in common/isa/cluster.h"},
    {"setmaxnreg.dec", "give_up_registers() in common/isa/registers.h"},
    {"setmaxnreg.inc", "claim_registers() in common/isa/registers.h"},
    {"dp4a", "dp4a() in common/isa/packed_dot.h"},
    {"dp2a.hi", "dp2a_hi() in common/isa/packed_dot.h"},
    {"dp2a", "dp2a_lo() in common/isa/packed_dot.h"},
    {"mad.lo", "mad() in common/isa/mad.h"},
    {"prmt", "pick_bytes() in common/isa/permute.h"},
    {"fma.rn.f32", "fused_multiply_add() in common/isa/fma.h"},
    {"fma.rn.f16x2", "half2_fma() in common/isa/halves.h"},
    {"fma.rn.bf16x2", "half2_fma() in common/isa/halves.h"},
    {"sat.s8", "round_to_s8() in common/isa/convert.h"},
    {"16x2.f32", "round_to_halves() in common/isa/halves.h"},
    {"cvta", "shared_address() in common/isa/memory_space.h"},
    {"%laneid", "lane_index() in common/cuda_c.h"},
};

static void refuse_ptx(int at) {
  int open = at;
  while (is_word(open)) {
    ++open;
  }
  if (is(open + 1, "\"\"") && *token(open + 2) != '"') { // it only holds the compiler back
    return;
  }
  const char *ptx = spelling(open, after(open));
  for (size_t i = 0; i < sizeof instructions / sizeof *instructions; ++i) {
    if (strstr(ptx, instructions[i].ptx)) {
      refuse(at, "the simulator cannot run inline PTX. %s does the same, here and on a GPU.",
             instructions[i].instead);
    }
  }
  refuse(at, "the simulator cannot run inline PTX, and common/isa has no function for this "
             "instruction. Write it in C.");
}

void refuse_unsupported(int begin, int end) {
  for (int at = begin; at < end; ++at) {
    if (is_any(at, "asm __asm__ __asm")) {
      refuse_ptx(at);
    }
    if (opens_launch(at)) {
      refuse(at, "the simulator has no dynamic parallelism: only the host can launch a kernel.");
    }
    const bool calls_malloc = is(at, "malloc") && is(at + 1, "(") && !is_any(at - 1, ". ->");
    if (calls_malloc || (is_cpp && is(at, "new") && !is(at + 1, "("))) {
      refuse(at, "the simulator has no heap for kernels. Allocate on the host, with cudaMalloc().");
    }
  }
}
