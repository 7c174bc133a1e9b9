// Hears all that a kernel does, and hands each event to the parts that count it and check it.
#include "common/inspect/events.h"

#include "common/inspect/costs.h"
#include "common/inspect/flight.h"
#include "common/inspect/global_races.h"
#include "common/inspect/host.h"
#include "common/inspect/order.h"
#include "common/inspect/races.h"
#include "common/inspect/requests.h"
#include "common/inspect/sums.h"
#include "common/inspect/tally.h"
#include "common/inspect/unset.h"
#include "common/inspect/witnesses.h"
#include "common/inspect/work.h"
#include "common/sim/cuda_words.h"
#include "common/sim/faults.h"
#include "common/sim/fiber.h"
#include "common/sim/gpus.h"
#include "common/sim/models.h"
#include "common/sim/shared.h"
#include "common/sim/threads.h"

enum { IDLE_READS = 1024 /* volatile ones, after which a thread is taken to be waiting */ };

typedef struct {
  uintptr_t stack_top;
  UnsetSpan unset;
  const void *promised; // the address of its next access, if that is made for a caller
  Site *instruction;    // the last that it began,
  Spot spot;            // and where; each operand moves this on
  WgmmaSums sums;
} Thread;

static Thread threads[MAX_FIBERS];
static int32_t cluster_threads;
static _Thread_local Thread *running; // NULL for the host and the scheduler
static _Thread_local bool is_watched_host;

static int32_t running_number(void) {
  return (int32_t)(running - threads);
}

bool thread_is_running(void) {
  return running != NULL;
}

void watch_host(void) {
  is_watched_host = true;
}

void watch_launch(void) {
  refresh_areas();
}

void watch_launch_end(void) {
  tally_launch();
  forget_stamps();
}

void watch_cluster(uint64_t first_block, int32_t blocks, int32_t block_threads) {
  cluster_threads = blocks * block_threads;
  begin_block_work(first_block, (uint64_t)gridDim.x * gridDim.y * gridDim.z);
  witnesses_restart(first_block, blocks, block_threads);
  order_restart(first_block, cluster_threads);
  flight_cluster(blocks, block_threads);
  races_restart();
  for (int32_t thread = 0; thread < cluster_threads; ++thread) {
    trail_restart(thread);
  }
}

void watch_thread(const void *stack_top) {
  *running = (Thread){.stack_top = (uintptr_t)stack_top};
}

void watch_turn(int32_t thread) {
  running = NULL;
  settle_store();
  running = thread < 0 ? NULL : &threads[thread];
  trail_follow(thread);
}

void watch_warp_pause(void) {
  watch_turn(-1);
  settle_requests();
  check_work();
}

void watch_cluster_end(void) {
  check_cluster_end();
  tally_shared_memory(variable_bytes_used() + dynamic_shared_bytes());
}

static Operation traffic_of(const Area *area, bool writes) {
  if (area->shared) {
    return writes ? OP_SHARED_STORE : OP_SHARED_LOAD;
  }
  return writes ? OP_GLOBAL_STORE : OP_GLOBAL_LOAD;
}

static bool is_built_in(const void *address) {
  if (address == &threadIdx.y || address == &blockIdx.y) {
    tally_read_of_y();
  }
  return within(address, 1, &threadIdx, sizeof threadIdx) ||
         within(address, 1, &blockIdx, sizeof blockIdx) ||
         within(address, 1, &blockDim, sizeof blockDim) ||
         within(address, 1, &gridDim, sizeof gridDim);
}

// Checks a load, a store or an atomic that has been charged to `site`.
static void check_global_use(Site *site, Area *area, const void *address, size_t bytes) {
  if (area->read_only) {
    return;
  }
  const bool writes = site->operation != OP_GLOBAL_LOAD;
  check_global_access(running_number(), site, area, address, bytes);
  if (site->operation != OP_GLOBAL_STORE && site->manner != SIM_BY_EXCHANGE) {
    check_global(area, address, bytes);
  }
  if (writes) {
    set_global(area, address, bytes);
    note_late_write(area, address, bytes);
  }
}

// Kept out of watch_access(), which most often has nothing to do, and should do it quickly.
__attribute__((noinline)) static void watch_memory(const void *code, const void *address,
                                                   size_t bytes, size_t widest, bool writes,
                                                   SimManner manner) {
  if (bytes == 0 || (!writes && (is_constant(address) || is_built_in(address)))) {
    return;
  }
  Area *area = require_area(address, bytes, writes ? "writes" : "reads", writes);
  if (area->region->space == SIM_CONSTANT) { // it has a cache of its own, which is not counted
    return;
  }
  const bool for_caller = address == running->promised;
  running->promised = NULL;
  const size_t misfits = (uintptr_t)address | bytes | widest;
  const size_t width = misfits & -misfits;
  if (bytes == widest && bytes > area->region->element_bytes) { // only a cast makes such an access
    require_sure_alignment(area, width);
  }

  Spot spot = trail_spot(code);
  Site *site = NULL;
  const Operation operation = manner < SIM_BY_ATOMIC ? traffic_of(area, writes)
                              : area->shared         ? OP_SHARED_ATOMIC
                                                     : OP_GLOBAL_ATOMIC;
  for (size_t piece = 0; piece < bytes; piece += width, spot.visit = stir(spot.visit, 0)) {
    const Operand operand = {area, (const char *)address + piece, (int32_t)width, for_caller,
                             manner};
    site = join_request(spot, operation, &operand);
  }
  if (area->shared) {
    check_access(running_number(), site, area, offset_in(area, address), bytes);
  } else {
    check_global_use(site, area, address, bytes);
  }
  if (manner != SIM_BY_PLAIN) {
    order_atomic(running_number(), !writes || manner >= SIM_BY_ATOMIC, writes);
  }
  if (area->shared && writes) {
    flight_deliver(running_number());
  } else if (area->is_streamed) {
    flight_fetch(running_number(), bytes);
  }
}

// A copy of a struct is no use of it, and some of it may rightly be unset. So only one piece
// counts.
__attribute__((noinline)) static void watch_local(const void *address, size_t bytes, size_t widest,
                                                  bool writes) {
  if (writes) {
    set_local(running_number(), address, bytes);
  } else if (bytes == widest) {
    check_local(running_number(), address, bytes, "`= 0`");
  }
}

static inline void watch_in_manner(const void *code, const void *address, size_t bytes,
                                   size_t widest, bool writes, SimManner manner) {
  if (!running) {
    if (is_watched_host) {
      check_host_access(address, bytes, writes);
    }
    return;
  }
  ++steps_taken;
  // A thread's own variables stand for registers, and cost nothing.
  const uintptr_t at = (uintptr_t)address;
  const uintptr_t stack_end = (uintptr_t)__builtin_frame_address(0);
  if (at - stack_end >= running->stack_top - stack_end) {
    watch_memory(code, address, bytes, widest, writes, manner);
    return;
  }
  if (at < running->sums.start + running->sums.bytes && at + bytes > running->sums.start) {
    check_sums_touched(&running->sums, running_number(), writes);
  }
  if (at < running->unset.high && at + bytes > running->unset.low) {
    watch_local(address, bytes, widest, writes);
  }
}

void watch_access(const void *code, const void *address, size_t bytes, size_t widest, bool writes) {
  watch_in_manner(code, address, bytes, widest, writes, SIM_BY_PLAIN);
}

void require_reachable(const void *address) {
  if (running->stack_top - (uintptr_t)address > STACK_BYTES && !is_constant(address)) {
    require_area(address, 1, "touches", false);
  }
}

void watch_volatile(const void *code, const void *address, size_t bytes, bool writes) {
  if (running && !writes && count_idle_try() % IDLE_READS == 0) {
    sim_yield();
  }
  watch_in_manner(code, address, bytes, bytes, writes, SIM_BY_VOLATILE);
}

void watch_atomic(const void *caller, const void *address, size_t bytes, SimManner manner) {
  watch_in_manner(caller, address, bytes, bytes, true, manner);
}

void watch_fence(bool beyond_block) {
  if (running) {
    order_fence(running_number(), beyond_block);
  }
}

void sim_watch_unset(const char *name, void *start, size_t bytes) {
  if (running && name) {
    sim_fill_unset(start, bytes);
    declare_unset(running_number(), running->stack_top, &running->unset, name, start, bytes);
  } else {
    sim_spoil(start, bytes);
  }
}

void watch_fragment(const void *start, size_t bytes) {
  if ((uintptr_t)start - running->unset.low < running->unset.high - running->unset.low) {
    check_local(running_number(), start, bytes, "fill_fragment() or load_matrix_sync()");
  }
}

void watch_absent_lane(void) {
  running->instruction->note = "a shuffle reads from a lane that takes no part in it. That gives 0 "
                               "here, but CUDA promises nothing";
}

void watch_alignment(const void *address, size_t width) {
  const Area *area = area_of(address, 1);
  if (area) {
    require_sure_alignment(area, width);
  }
}

void watch_sums(const void *sums, size_t bytes) {
  check_wgmma_start(&running->sums, running->instruction, sums, bytes);
}

void watch_wgmma_fence(void) {
  running->sums.fenced = true;
}

void watch_promise(const void *address, const void *caller) {
  running->promised = is_model(caller) ? NULL : address;
}

void watch_stray(const void *address, size_t bytes) {
  require_area(address, bytes, "touches", false);
}

void watch_instruction(Operation operation, const void *caller) {
  if (!running || is_model(caller)) { // one model may be made of others
    return;
  }
  if (operations[operation].since > simulated_gpu->architecture) {
    kernel_fault("thread %s runs %s, which needs sm_%d, and the %s is %s", sim_thread_name(),
                 operations[operation].name, operations[operation].since, simulated_gpu->name,
                 simulated_gpu->model);
  }
  running->spot = trail_spot(caller);
  flight_multiply(running_number(), operations[operation].products);
  if (!operations[operation].together) {
    running->instruction = join_request(running->spot, operation, NULL);
    return;
  }
  running->instruction = site_for(running->spot.place, operation, NULL);
  if (running_lane() == 0) { // the others will come, or there is a fault
    const int32_t products = WARP_THREADS * operations[operation].products;
    add_counts(&running->instruction->counts, &(Counts){1, .products = (uint64_t)products});
  }
}

void watch_operand(const void *address, size_t bytes) {
  const OperationFacts *facts = &operations[running->instruction->operation];
  const bool writes = facts->use.writes && !facts->use.deferred; // a copy reads its global operand
  Area *area = require_area(address, bytes, "touches", writes);
  if (facts->passes) {
    running->spot.visit = stir(running->spot.visit, 0);
    Site *site =
        join_request(running->spot, traffic_of(area, area->shared ? facts->use.writes : writes),
                     &(Operand){area, address, (int32_t)bytes, false, SIM_BY_PLAIN});
    if (!area->shared) {
      check_global_use(site, area, address, bytes);
    }
  }
  if (area->shared) {
    check_access(running_number(), running->instruction, area, offset_in(area, address), bytes);
  }
}

// A box is checked as if its thread had moved it there and then.
void watch_box(SimBox box) {
  const bool stores = running->instruction->operation == OP_TMA_STORE;
  Area *area = require_area(box.matrix, 1, "names", stores);
  Site *site = site_for(running->spot.place, traffic_of(area, stores), &(Operand){.area = area});
  Counts counts = {.requests = 1};
  for (int64_t i = 0; i < box.rows; ++i) {
    const char *row = (const char *)box.first_row + i * box.pitch;
    const size_t bytes = (size_t)box.row_bytes;
    counts.bytes += bytes;
    counts.cost += ((uintptr_t)row + bytes - 1) / SECTOR_BYTES - (uintptr_t)row / SECTOR_BYTES + 1;
    check_global_use(site, require_area(row, bytes, "touches", false), row, bytes);
  }
  counts.ideal = (counts.bytes + SECTOR_BYTES - 1) / SECTOR_BYTES;
  add_counts(&site->counts, &counts);
}

void watch_unused(const void *shared, size_t bytes) {
  Area *area = require_area(shared, bytes, "names", false);
  if (area->shared) {
    excuse_junk(area, offset_in(area, shared), bytes);
  }
}

uint32_t watch_deferral(void) {
  const uint32_t ticket = take_ticket();
  if (is_wgmma(running->instruction->operation)) {
    running->sums.ticket = ticket;
  }
  return ticket;
}

void watch_finish(uint32_t ticket, const void *barrier) {
  redeem_ticket(ticket, barrier);
}

void watch_barrier(SimBarrier kind, int32_t first, int32_t count, uint32_t lanes) {
  if (kind == SIM_BLOCK_BARRIER) {
    count_block_barrier();
  }
  if (kind == SIM_BLOCK_BARRIER && count == cluster_threads) {
    forget_readers();
  }
  if (kind >= SIM_WARP_BARRIER) {
    order_barrier(kind, first, count, lanes);
  }
  for (int32_t other = first + 1; kind == SIM_WARP_INSTRUCTION && other < first + count; ++other) {
    if (threads[other].instruction != threads[first].instruction) {
      watch_waiter(first);
      watch_waiter(other);
      kernel_fault(
          "the lanes of a warp reach a warp instruction from different lines, but must "
          "all run the very same one. The usual cause is a branch that depends on the lane.");
    }
  }
}

void watch_arrival(const void *barrier) {
  watch_operand(barrier, sizeof(uint64_t));
  order_arrival(running_number(), barrier);
}

void watch_phase_end(const void *barrier) {
  order_phase_end(barrier);
}

void watch_wait_over(const void *barrier) {
  order_wait_over(running_number(), barrier);
}

void watch_proxy_fence(void) {
  order_proxy_fence(running_number());
}

void watch_publish(void) {
  order_publish(running_number());
}

void watch_waiter(int32_t thread) {
  if (threads[thread].instruction) {
    add_witness(thread, "waits", &threads[thread].instruction->calls);
  }
}

void watch_fault(void) {
  if (running && !has_witness()) {
    const Calls calls = present_calls(running->promised != NULL);
    add_witness(running_number(), "is", &calls);
  }
}

void watch_fault_told(void) {
  hear_witnesses();
  forget_stamps();
  watch_turn(-1);
  settle_requests();
}
