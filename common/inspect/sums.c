#include "common/inspect/sums.h"

#include "common/inspect/races.h"
#include "common/inspect/witnesses.h"
#include "common/sim/faults.h"

void check_wgmma_start(WgmmaSums *sums, const Site *site, const void *start, size_t bytes) {
  if (!sums->fenced) {
    kernel_fault("thread %s starts a wgmma that may not see its own sums. The usual cause is a "
                 "missing wgmma_fence(), before the first or after the sums were used.",
                 sim_thread_name());
  }
  sums->start = (uintptr_t)start;
  sums->bytes = bytes;
  sums->site = site;
}

void check_sums_touched(WgmmaSums *sums, int32_t thread, bool writes) {
  sums->fenced = false;
  if (is_unfinished(sums->ticket)) {
    const Calls here = present_calls(false);
    add_witness(thread, operations[OP_WGMMA].deed, &sums->site->calls);
    add_witness(thread, writes ? "writes" : "reads", &here);
    kernel_fault("thread %s uses its sums while a wgmma may still be adding to them. The usual "
                 "cause is a missing wait after the last step.",
                 sim_thread_name());
  }
}
