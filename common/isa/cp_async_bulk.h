/** @file
 * `cp.async.bulk.tensor`: one thread has the TMA, the tensor memory accelerator, move a whole box
 * of a matrix. The disassembly calls it UTMALDG and UTMASTG. From sm_90 on.
 *
 * A box begins at element (row, col), where col is a multiple of 16 bytes. In shared memory it lies
 * swizzled, at a multiple of 1024 bytes.
 */
#pragma once

#include "common/isa/mbarrier.h"
#include "common/isa/tensor_map.h"

#include <string.h>

#ifndef __NVCC__
/** A box on its way. */
typedef struct {
  BoxedMatrix matrix;
  int8_t *box;
  int32_t row, col;
  Mbarrier *barrier; ///< NULL for a store.
} BoxCopy;

// [meaning]
/** What the TMA does, in pieces of 16 bytes. */
ISA_INLINE void tma_meaning(const void *arguments) {
  const BoxCopy *copy = (const BoxCopy *)arguments;
  const BoxedMatrix *matrix = &copy->matrix;
  const int32_t box_bytes = matrix->box_rows * BOX_ROW_BYTES;
  for (int32_t offset = 0; offset < box_bytes; offset += 16) {
    const int64_t row = (int64_t)copy->row + offset / BOX_ROW_BYTES;
    const int64_t byte = (int64_t)copy->col * matrix->element_bytes + offset % BOX_ROW_BYTES;
    const int64_t to_edge = (int64_t)matrix->cols * matrix->element_bytes - byte;
    int8_t *shared = copy->box + swizzle_128((uint32_t)offset);
    if (copy->barrier) {
      memset(shared, 0, 16);
    }
    if (row >= 0 && row < matrix->rows && byte >= 0 && to_edge > 0) {
      int8_t *global = (int8_t *)matrix->start + row * matrix->pitch + byte;
      // A load stops at the row's last byte. A store writes the whole of the piece that holds it.
      const int32_t bytes = copy->barrier && to_edge < 16 ? (int32_t)to_edge : 16;
      sim_check_copy(global, bytes);
      memcpy(copy->barrier ? shared : global, copy->barrier ? global : shared, (size_t)bytes);
    }
  }
  if (copy->barrier) {
    mbarrier_count(copy->barrier, 0, box_bytes);
  }
}
// [meaning]

/** The bytes of global memory that a box covers. */
ISA_INLINE SimBox part_within(const BoxedMatrix *matrix, int32_t row, int32_t col) {
  const int64_t left = (int64_t)col * matrix->element_bytes;
  const int64_t begin = max(left, (int64_t)0);
  const int64_t end = min(left + BOX_ROW_BYTES, (int64_t)matrix->cols * matrix->element_bytes);
  const int32_t rows = begin < end ? min(row + matrix->box_rows, matrix->rows) - max(row, 0) : 0;
  return (SimBox){matrix->start, (const char *)matrix->start + max(row, 0) * matrix->pitch + begin,
                  matrix->pitch, rows, end - begin};
}

/** Checks the rules for a box, and describes its copy. */
ISA_INLINE BoxCopy box_copy(const TensorMap *map, const int8_t *box, int32_t row, int32_t col) {
  const BoxedMatrix *matrix = &map->simulated;
  if (!is_aligned(box, 1024) || (int64_t)col * matrix->element_bytes % 16 != 0) {
    kernel_fault("thread %u broke a rule of the TMA: a swizzled box must lie at a multiple of 1024 "
                 "bytes in shared memory, and begin at a multiple of 16 bytes along its row",
                 threadIdx.x);
  }
  promise_access(SHARED, box, 16);
  promise_access(SHARED, box + (ptrdiff_t)matrix->box_rows * BOX_ROW_BYTES - 16, 16);
  WATCH(watch_box(part_within(matrix, row, col)));
  return (BoxCopy){*matrix, (int8_t *)box, row, col, NULL};
}

/** Starts a load into block `rank` of the cluster. Until it is waited for, the box holds junk. */
ISA_INLINE void start_box_load(BoxCopy copy, Mbarrier *barrier, int32_t rank) {
  copy.box = (int8_t *)sim_in_block(copy.box, rank);
  copy.barrier = (Mbarrier *)sim_in_block(barrier, rank);
  const size_t bytes = (size_t)copy.matrix.box_rows * BOX_ROW_BYTES;
  WATCH(watch_operand(copy.box, bytes));
  sim_spoil(copy.box, bytes);
  sim_defer_until_awaited(copy.barrier, tma_meaning, &copy, sizeof copy);
}
#endif

// [load]
/** Starts to load a box. When it has landed, its bytes are counted at the barrier. */
ISA_INLINE void tma_load(int8_t *box, const TensorMap *map, int32_t row, int32_t col,
                         Mbarrier *barrier) {
#ifdef __NVCC__
  asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
               "[%0], [%1, {%2, %3}], [%4];"
               :
               : "r"(shared_address(box)), "l"(map), "r"(col), "r"(row),
                 "r"(shared_address(barrier))
               : "memory");
#else
  WATCH_INSTRUCTION(OP_TMA_LOAD);
  start_box_load(box_copy(map, box, row, col), barrier, sim_cluster_rank());
#endif
}
// [load]

/** The same, into each of the cluster's first `blocks` blocks, and counted at each one's barrier.
 */
ISA_INLINE void tma_multicast(int8_t *box, const TensorMap *map, int32_t row, int32_t col,
                              Mbarrier *barrier, int32_t blocks) {
#ifdef __NVCC__
  asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
               ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;"
               :
               : "r"(shared_address(box)), "l"(map), "r"(col), "r"(row),
                 "r"(shared_address(barrier)), "h"((uint16_t)((1 << blocks) - 1))
               : "memory");
#else
  WATCH_INSTRUCTION(OP_TMA_LOAD);
  const BoxCopy copy = box_copy(map, box, row, col);
  for (int32_t rank = 0; rank < blocks; ++rank) {
    start_box_load(copy, barrier, rank);
  }
#endif
}

/** Starts to store a box, as a group of its own. Whoever wrote the box needs proxy_fence().
 *
 * What hangs over the matrix's edge is dropped, but only in whole pieces of 16 bytes: if a row ends
 * inside a piece, the padding after it is overwritten.
 */
ISA_INLINE void tma_store(const TensorMap *map, int32_t row, int32_t col, const int8_t *box) {
#ifdef __NVCC__
  asm volatile("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];"
               "cp.async.bulk.commit_group;"
               :
               : "l"(map), "r"(col), "r"(row), "r"(shared_address(box))
               : "memory");
#else
  WATCH_INSTRUCTION(OP_TMA_STORE);
  const BoxCopy copy = box_copy(map, box, row, col);
  WATCH(watch_operand(box, (size_t)copy.matrix.box_rows * BOX_ROW_BYTES));
  sim_defer(SIM_STORES, tma_meaning, &copy, sizeof copy);
  sim_commit(SIM_STORES);
#endif
}

/** Waits until all of this thread's stores but the newest `unfinished`, 0 or 1, have read their
 * boxes. Until then a box must not change, nor the block end.
 */
ISA_INLINE void tma_store_wait(int unfinished) {
#ifdef __NVCC__
  if (unfinished == 1) {
    asm volatile("cp.async.bulk.wait_group.read 1;" ::: "memory");
  } else {
    asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
  }
#else
  sim_finish_groups(SIM_STORES, unfinished);
#endif
}
