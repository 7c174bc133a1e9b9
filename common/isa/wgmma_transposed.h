/** @file
 * `wgmma` on floats of 16 bits that do not lie along K. PTX calls such an operand MN-major, or
 * transposed. Bytes cannot be.
 *
 * Include wgmma_half.h first, and define WGMMA_N.
 */
#pragma once

#include "common/isa/wgmma_async.h"

// [transposed]
enum {
  TRANSPOSED_ROWS = 64, ///< Of the operand, in 128 bytes at one k. A box is that, at 64 k.
  TRANSPOSED_BOX_BYTES = 64 * 128,
  TRANSPOSED_K_BYTES = 16 * 128, ///< From one wgmma's part of a box to the next's.
};

/** Tells wgmma where a transposed operand is: the first 16 k of some swizzled boxes. */
ISA_INLINE uint64_t transposed_descriptor(const int8_t *boxes) {
  promise_access(SHARED, boxes, 1024);
  const uint64_t start = shared_address(boxes) % (1 << 18) / 16;
  const uint64_t next_box = TRANSPOSED_BOX_BYTES / 16; // PTX's "leading dimension byte offset"
  const uint64_t eight_k = 8 * 128 / 16;               // and its "stride dimension byte offset"
  const uint64_t swizzled_128 = 1;
  return start | next_box << 16 | eight_k << 32 | swizzled_128 << 62;
}
// [transposed]

/** The descriptor for 16 of a tile's 64 k, whichever way the tile lies. */
ISA_INLINE uint64_t descriptor_of_quarter(const int8_t *tile, bool transposed, uint32_t quarter) {
  return transposed ? transposed_descriptor(tile) + quarter * TRANSPOSED_K_BYTES / 16
                    : wgmma_descriptor(tile) + quarter * WGMMA_K / 16;
}

#ifndef __NVCC__
/** One thread's part of a multiply that is under way. */
typedef struct {
  Wgmma multiply;
  bool transposes_a, transposes_b;
} TransposedWgmma;

// [meaning]
/** Where element `k` of a row lies, in the transposed operand that a descriptor names. */
ISA_INLINE uint32_t transposed_address(uint64_t descriptor, uint32_t row, uint32_t k) {
  const uint32_t start = (uint32_t)(descriptor % (1 << 14)) * 16;
  const uint32_t next_box = (uint32_t)((descriptor >> 16) % (1 << 14)) * 16;
  const uint32_t eight_k = (uint32_t)((descriptor >> 32) % (1 << 14)) * 16;
  return swizzle_128(start + row / 64 * next_box + k / 8 * eight_k + k % 8 * 128 + row % 64 * 2);
}
// [meaning]

/** Reads a row of an operand that lies either way. */
ISA_INLINE void read_either_way(int8_t bytes[WGMMA_K], uint64_t descriptor, bool transposed,
                                uint32_t row) {
  const int8_t *shared = (const int8_t *)dynamic_shared_memory();
  if (!transposed) {
    wgmma_read(bytes, shared, descriptor, row);
  }
  for (uint32_t k = 0; transposed && k < WGMMA_K / 2; ++k) {
    memcpy(&bytes[2 * k], &shared[transposed_address(descriptor, row, k)], 2);
  }
}

/** wgmma_piece(), for them. */
ISA_INLINE const int8_t *piece_either_way(const TransposedWgmma *whole, uint32_t piece) {
  const Wgmma *multiply = &whole->multiply;
  if (!(piece == 0 ? whole->transposes_a : whole->transposes_b)) {
    return wgmma_piece(multiply->a, multiply->b, piece);
  }
  const uint32_t warp = threadIdx.x % WARPGROUP_THREADS / WARP_THREADS;
  const uint32_t row = (piece == 0 ? warp : piece - 1) * 16 + threadIdx.x / 16 % 2 * 8;
  return (const int8_t *)dynamic_shared_memory() +
         transposed_address(piece == 0 ? multiply->a : multiply->b, row, threadIdx.x % 16);
}

/** operand_checksum(), for them. */
ISA_INLINE uint64_t checksum_either_way(const TransposedWgmma *whole) {
  uint64_t checksum = 0;
  for (uint32_t piece = 0; piece < WGMMA_PIECES; ++piece) {
    checksum = add_to_checksum(checksum, piece_either_way(whole, piece));
  }
  return checksum;
}

/** wgmma_finish(), for them. */
ISA_INLINE void finish_either_way(const void *arguments) {
  const TransposedWgmma *whole = (const TransposedWgmma *)arguments;
  const Wgmma *multiply = &whole->multiply;
  require_unchanged(multiply, checksum_either_way(whole));
  const uint32_t lane = threadIdx.x % WARP_THREADS;
  const uint32_t row = threadIdx.x % WARPGROUP_THREADS / WARP_THREADS * 16 + lane / 4;
  alignas(16) int8_t a[2][WGMMA_K];
  alignas(16) int8_t b[2][WGMMA_K];
  for (uint32_t i = 0; i < WGMMA_SHARE; ++i) {
    if (i < 2) {
      read_either_way(a[i], multiply->a, whole->transposes_a, row + 8 * i);
    }
    if (i % 4 < 2) {
      read_either_way(b[i % 2], multiply->b, whole->transposes_b, i / 4 * 8 + lane % 4 * 2 + i % 2);
    }
    multiply->d[i] =
        WGMMA_ADD_PRODUCTS(a[i / 2 % 2], b[i % 2], multiply->accumulate ? multiply->d[i] : 0);
  }
}

/** Faults unless the descriptor names whole boxes of shared memory, in the one layout modelled. */
ISA_INLINE void check_either_way(uint64_t descriptor, bool transposed, uint32_t rows) {
  if (!transposed) {
    check_descriptor(descriptor, rows);
    return;
  }
  if (descriptor >> 62 != 1 || descriptor % (1 << 14) * 16 % 1024 != 0 ||
      rows % TRANSPOSED_ROWS != 0) {
    kernel_fault("thread %u gave wgmma a transposed operand that is not whole boxes with the "
                 "128-byte swizzle, from a multiple of 8 along K",
                 threadIdx.x);
  }
  const int8_t *shared = (const int8_t *)dynamic_shared_memory();
  promise_access(SHARED, &shared[transposed_address(descriptor, rows - 8, 15)], 16);
}
#endif

/** wgmma(), where either operand or both may be transposed. The two choices must be constants. */
ISA_INLINE void wgmma_transposing(WgmmaAccumulator d[WGMMA_SHARE], uint64_t a, bool transposes_a,
                                  uint64_t b, bool transposes_b, bool accumulate) {
#ifdef __NVCC__
  if (transposes_a && transposes_b) {
    WGMMA_ASM(", 1, 1, 1, 1");
  } else if (transposes_a) {
    WGMMA_ASM(", 1, 1, 1, 0");
  } else if (transposes_b) {
    WGMMA_ASM(", 1, 1, 0, 1");
  } else {
    WGMMA_ASM(", 1, 1, 0, 0");
  }
#else
  WATCH_INSTRUCTION(WGMMA_OPERATION);
  check_either_way(a, transposes_a, WGMMA_M);
  check_either_way(b, transposes_b, WGMMA_N);
  begin_wgmma(d);
  TransposedWgmma whole = {{d, a, b, accumulate, 0}, transposes_a, transposes_b};
  for (uint32_t piece = 0; piece < WGMMA_PIECES; ++piece) {
    WATCH(watch_operand(piece_either_way(&whole, piece), 16));
  }
  whole.multiply.checksum = checksum_either_way(&whole);
  sim_defer(SIM_MULTIPLIES, finish_either_way, &whole, sizeof whole);
#endif
}
