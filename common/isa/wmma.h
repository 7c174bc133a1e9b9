/** @file
 * `wmma`: a warp multiplies 16 × 16 matrices on the tensor cores. The disassembly shows the loads
 * as LDSM and the multiplying as IMMA.
 *
 * All 32 lanes must execute each of these together, with the same address and stride. Which lane
 * holds which element is the hardware's secret. The model's choice is not the same.
 */
#pragma once

#include "common/isa/memory_space.h"
#include "common/isa/packed_dot.h"

#include <string.h>

// [types]
enum { WMMA_SIZE = 16, WMMA_SHARE = WMMA_SIZE * WMMA_SIZE / WARP_THREADS };

/** One lane's share of 16 rows of A, or 16 columns of B, each 16 bytes long. */
typedef struct {
  uint32_t word[WMMA_SHARE / 4];
} WmmaOperand;
// [types]

#ifndef __NVCC__
/** Checks the rules for a matrix in memory, and gives the offset of this lane's half row in it. */
ISA_INLINE int32_t wmma_share_at(const void *matrix, int32_t stride, int32_t element_bytes) {
  const void *const *addresses = (const void *const *)sim_gather(&matrix);
  // GPUs take 16, so only the inspector holds rows to a lane's share, as the PTX ISA does.
  const int32_t row_unit = max(16, INSPECTED ? WMMA_SHARE * element_bytes : 0);
  if (addresses[0] != matrix || !is_aligned(matrix, 32) || stride * element_bytes % row_unit != 0) {
    kernel_fault("thread %u broke a rule of wmma: every lane must give the same address, aligned "
                 "to 32 bytes, and the stride must be a multiple of %d bytes",
                 threadIdx.x, row_unit);
  }
  WATCH(watch_alignment(matrix, 32));
  return lane_index() / 2 * stride + lane_index() % 2 * WMMA_SHARE;
}

/** What both loads do. */
ISA_INLINE WmmaOperand wmma_load_meaning(const int8_t *from, int32_t stride) {
  const int8_t *share = from + wmma_share_at(from, stride, 1);
  promise_access(SHARED, share, WMMA_SHARE);
  WATCH(watch_operand(share, WMMA_SHARE));
  return *(const WmmaOperand *)share;
}
#endif

// [load]
/** 16 rows of A from shared memory, `stride` bytes apart. `from` is aligned to 32 bytes. */
ISA_INLINE WmmaOperand wmma_load_a(const int8_t *from, int32_t stride) {
#ifdef __NVCC__
  WmmaOperand a;
  asm volatile("wmma.load.a.sync.aligned.row.m16n16k16.shared.s8 {%0, %1}, [%2], %3;"
               : "=r"(a.word[0]), "=r"(a.word[1])
               : "r"(shared_address(from)), "r"(stride)
               : "memory");
  return a;
#else
  WATCH_INSTRUCTION(OP_WMMA_LOAD);
  return wmma_load_meaning(from, stride);
#endif
}
// [load]

/** The same for 16 columns of B. */
ISA_INLINE WmmaOperand wmma_load_b(const int8_t *from, int32_t stride) {
#ifdef __NVCC__
  WmmaOperand b;
  asm volatile("wmma.load.b.sync.aligned.col.m16n16k16.shared.s8 {%0, %1}, [%2], %3;"
               : "=r"(b.word[0]), "=r"(b.word[1])
               : "r"(shared_address(from)), "r"(stride)
               : "memory");
  return b;
#else
  WATCH_INSTRUCTION(OP_WMMA_LOAD);
  return wmma_load_meaning(from, stride);
#endif
}

// [mma]
/** d = a·b + d, where d is this lane's share of 16 × 16 accumulators. They wrap modulo 2³². */
ISA_INLINE void wmma_mma(int32_t d[WMMA_SHARE], WmmaOperand a, WmmaOperand b) {
#ifdef __NVCC__
  asm volatile("wmma.mma.sync.aligned.row.col.m16n16k16.s32.s8.s8.s32 "
               "{%0, %1, %2, %3, %4, %5, %6, %7}, {%8, %9}, {%10, %11}, "
               "{%0, %1, %2, %3, %4, %5, %6, %7};"
               : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3]), "+r"(d[4]), "+r"(d[5]), "+r"(d[6]),
                 "+r"(d[7])
               : "r"(a.word[0]), "r"(a.word[1]), "r"(b.word[0]), "r"(b.word[1]));
#else
  WATCH_INSTRUCTION(OP_WMMA);
  const int8_t *whole_a = (const int8_t *)sim_gather(&a); // every lane's share, side by side
  int8_t row[WMMA_SIZE];
  memcpy(row, &whole_a[lane_index() / 2 * WMMA_SIZE], sizeof row);
  const int8_t *whole_b = (const int8_t *)sim_gather(&b);
  for (int i = 0; i < WMMA_SHARE; ++i) {
    const int col = lane_index() % 2 * WMMA_SHARE + i;
    d[i] = dot_meaning(row, &whole_b[col * WMMA_SIZE], WMMA_SIZE, d[i]);
  }
#endif
}
// [mma]

/** Writes 16 × 16 accumulators to shared memory, in rows `stride` elements apart: a multiple of 8.
 */
ISA_INLINE void wmma_store(int32_t *to, int32_t stride, const int32_t d[WMMA_SHARE]) {
#ifdef __NVCC__
  asm volatile("wmma.store.d.sync.aligned.row.m16n16k16.shared.s32 [%0], "
               "{%2, %3, %4, %5, %6, %7, %8, %9}, %1;"
               :
               : "r"(shared_address(to)), "r"(stride), "r"(d[0]), "r"(d[1]), "r"(d[2]), "r"(d[3]),
                 "r"(d[4]), "r"(d[5]), "r"(d[6]), "r"(d[7])
               : "memory");
#else
  WATCH_INSTRUCTION(OP_WMMA_STORE);
  int32_t *share = to + wmma_share_at(to, stride, sizeof *to);
  for (int i = 0; i < WMMA_SHARE; ++i) {
    promise_access(SHARED, &share[i], sizeof *share);
    share[i] = d[i];
  }
  for (int i = 0; i < WMMA_SHARE / 2; ++i) { // in pairs, as a GPU stores them
    WATCH(watch_operand(
        &to[(lane_index() / 4 + i % 2 * 8) * stride + lane_index() % 4 * 2 + i / 2 * 8],
        2 * sizeof *to));
  }
#endif
}
