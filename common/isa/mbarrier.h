/** @file
 * `mbarrier`: a barrier in shared memory, at which arriving and waiting are separate, and which can
 * count bytes as well as threads. The disassembly calls it SYNCS. These forms need sm_90.
 */
#pragma once

#include "common/isa/memory_space.h"

#ifdef __NVCC__
typedef struct {
  uint64_t opaque;
} Mbarrier;
#else
// [meaning]
/** On the GPU, all of this is packed into 64 bits. */
typedef struct {
  alignas(8) int32_t arrivals; ///< How many each phase needs.
  int32_t arrivals_due, bytes_due;
  uint32_t phase; ///< The number of the phase in progress, from 0.
} Mbarrier;

/** A phase ends when nothing is due. The next begins at once. */
ISA_INLINE void mbarrier_count(Mbarrier *barrier, int32_t arrivals, int32_t bytes) {
  if (barrier->arrivals_due < arrivals) {
    kernel_fault("an mbarrier was signalled before it was initialized, or by too many threads");
  }
  if (arrivals > 0) {
    WATCH(watch_arrival(barrier));
  }
  barrier->arrivals_due -= arrivals;
  barrier->bytes_due -= bytes;
  if (barrier->arrivals_due == 0 && barrier->bytes_due == 0) {
    barrier->arrivals_due = barrier->arrivals;
    ++barrier->phase;
    WATCH(watch_phase_end(barrier));
    sim_wake(barrier);
  }
}
// [meaning]
#endif

/** Begins phase 0. One thread does this, and others may use it after a block or cluster barrier. */
ISA_INLINE void mbarrier_init(Mbarrier *barrier, int32_t arrivals) {
#ifdef __NVCC__
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;"
               :
               : "r"(shared_address(barrier)), "r"(arrivals)
               : "memory");
#else
  WATCH_INSTRUCTION(OP_MBARRIER_INIT);
  promise_access(SHARED, barrier, 8);
  WATCH(watch_operand(barrier, 8));
  *barrier = (Mbarrier){.arrivals = arrivals, .arrivals_due = arrivals};
#endif
}

/** Makes the barriers that this thread has initialized known to the cluster and the TMA. */
ISA_INLINE void mbarrier_publish(void) {
#ifdef __NVCC__
  asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
#else
  WATCH(watch_publish());
#endif
}

/** Counts one arrival, and goes on. */
ISA_INLINE void mbarrier_arrive(Mbarrier *barrier) {
#ifdef __NVCC__
  asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(shared_address(barrier))
               : "memory");
#else
  WATCH_INSTRUCTION(OP_MBARRIER_ARRIVE);
  mbarrier_count(barrier, 1, 0);
#endif
}

/** The same, at the matching barrier in block `rank` of the cluster. */
ISA_INLINE void mbarrier_arrive_in(Mbarrier *barrier, int32_t rank) {
#ifdef __NVCC__
  asm volatile("{ .reg .b32 theirs;"
               "  mapa.shared::cluster.u32 theirs, %0, %1;"
               "  mbarrier.arrive.shared::cluster.b64 _, [theirs]; }"
               :
               : "r"(shared_address(barrier)), "r"(rank)
               : "memory");
#else
  WATCH_INSTRUCTION(OP_MBARRIER_ARRIVE);
  mbarrier_count((Mbarrier *)sim_in_block(barrier, rank), 1, 0);
#endif
}

/** Counts one arrival, and makes this phase wait also for copies of so many bytes. */
ISA_INLINE void mbarrier_arrive_expecting(Mbarrier *barrier, int32_t bytes) {
#ifdef __NVCC__
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
               :
               : "r"(shared_address(barrier)), "r"(bytes)
               : "memory");
#else
  WATCH_INSTRUCTION(OP_MBARRIER_ARRIVE);
  mbarrier_count(barrier, 1, -bytes);
#endif
}

// [wait]
/** Waits for a phase to end. Only its parity is compared, so it must be this phase or the last. */
ISA_INLINE void mbarrier_wait(Mbarrier *barrier, uint32_t phase) {
#ifdef __NVCC__
  asm volatile("{ .reg .pred ended;"
               "  again: mbarrier.try_wait.parity.shared::cta.b64 ended, [%0], %1;"
               "  @!ended bra again; }"
               :
               : "r"(shared_address(barrier)), "r"(phase % 2)
               : "memory");
#else
  WATCH_INSTRUCTION(OP_MBARRIER_WAIT);
  WATCH(watch_operand(barrier, 8));
  while (barrier->phase % 2 == phase % 2) {
    sim_sleep_on(barrier);
  }
  WATCH(watch_wait_over(barrier));
#endif
}
// [wait]
