/** @file
 * The instructions of cp_async_bulk.h, for a tensor map of three dimensions: a strided batch.
 *
 * A box lies in one entry. What hangs over that entry's edge is zero when loaded, and is not
 * stored.
 */
#pragma once

#include "common/isa/cp_async_bulk.h"

/** Where a box begins. */
typedef struct {
  int32_t entry, row, col;
} BoxPlace;

#ifndef __NVCC__
/** One entry of a batch's map, as a map of its own. */
ISA_INLINE TensorMap map_of_entry(const TensorMap *map, int32_t entry) {
  const BoxedBatch *batch = &map->simulated_batch;
  if (entry < 0 || entry >= batch->count) {
    kernel_fault("thread %u asked the TMA for entry %d of a batch of %d", threadIdx.x, entry,
                 batch->count);
  }
  TensorMap one = {.simulated = batch->first};
  one.simulated.start = (const int8_t *)one.simulated.start + entry * batch->stride;
  return one;
}
#endif

/** tma_load(). */
ISA_INLINE void tma_load_entry(int8_t *box, const TensorMap *map, BoxPlace place,
                               Mbarrier *barrier) {
#ifdef __NVCC__
  asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes "
               "[%0], [%1, {%2, %3, %4}], [%5];"
               :
               : "r"(shared_address(box)), "l"(map), "r"(place.col), "r"(place.row),
                 "r"(place.entry), "r"(shared_address(barrier))
               : "memory");
#else
  WATCH_INSTRUCTION(OP_TMA_LOAD);
  const TensorMap one = map_of_entry(map, place.entry);
  start_box_load(box_copy(&one, box, place.row, place.col), barrier, sim_cluster_rank());
#endif
}

/** tma_multicast(), into each block whose rank is a bit of `ranks`. */
ISA_INLINE void tma_multicast_entry(int8_t *box, const TensorMap *map, BoxPlace place,
                                    Mbarrier *barrier, uint32_t ranks) {
#ifdef __NVCC__
  asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes"
               ".multicast::cluster [%0], [%1, {%2, %3, %4}], [%5], %6;"
               :
               : "r"(shared_address(box)), "l"(map), "r"(place.col), "r"(place.row),
                 "r"(place.entry), "r"(shared_address(barrier)), "h"((uint16_t)ranks)
               : "memory");
#else
  WATCH_INSTRUCTION(OP_TMA_LOAD);
  const TensorMap one = map_of_entry(map, place.entry);
  const BoxCopy copy = box_copy(&one, box, place.row, place.col);
  for (uint32_t left = ranks; left != 0; left &= left - 1) {
    start_box_load(copy, barrier, __builtin_ctz(left));
  }
#endif
}

/** Asks L2 for a box, and the TMA for its map. It is only a hint: L2 is coherent, so no later load
 * can tell.
 */
ISA_INLINE void tma_prefetch_entry(const TensorMap *map, BoxPlace place) {
#ifdef __NVCC__
  asm volatile("cp.async.bulk.prefetch.tensor.3d.L2.global [%0, {%1, %2, %3}];"
               :
               : "l"(map), "r"(place.col), "r"(place.row), "r"(place.entry));
#else
  map_of_entry(map, place.entry); // which checks the entry
#endif
}

/** tma_store(). With `evict_first`, L2 writes these lines back before it gives up any others. */
ISA_INLINE void tma_store_entry(const TensorMap *map, BoxPlace place, const int8_t *box,
                                bool evict_first) {
#ifdef __NVCC__
  asm volatile("{ .reg .b64 policy; .reg .pred first;"
               "  setp.ne.b32 first, %5, 0;"
               "  createpolicy.fractional.L2::evict_first.b64 policy;"
               "  @first cp.async.bulk.tensor.3d.global.shared::cta.bulk_group.L2::cache_hint"
               "    [%0, {%1, %2, %3}], [%4], policy;"
               "  @!first cp.async.bulk.tensor.3d.global.shared::cta.bulk_group"
               "    [%0, {%1, %2, %3}], [%4];"
               "  cp.async.bulk.commit_group; }"
               :
               : "l"(map), "r"(place.col), "r"(place.row), "r"(place.entry),
                 "r"(shared_address(box)), "r"((int32_t)evict_first)
               : "memory");
#else
  (void)evict_first;              // it is only a hint
  WATCH_INSTRUCTION(OP_TMA_STORE);
  const TensorMap one = map_of_entry(map, place.entry);
  tma_store(&one, place.row, place.col, box);
#endif
}
