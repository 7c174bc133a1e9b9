/** @file
 * Packing floats. Rows that lie along K are only bytes to move, so chapter 15's kernel serves. Rows
 * that lie across it must be turned over in whole elements.
 */
#include "chapters/03_load_store/load_store.h"
#include "chapters/14_split_k/members.h"
#include "chapters/16_fp32/floats.h"

enum {
  ROWS = 64,
  ROW_FRAGMENTS = 4,
  THREADS = ROWS * ROW_FRAGMENTS,
  TURN_K = ROW_FRAGMENTS * FRAGMENT_BYTES
};

/** Gathers the elements of one fragment from down a column. `k` is in bytes. */
DEVICE_INLINE ByteFragment gather(const Gemm *copy, int size, int32_t row, int32_t k) {
  ByteFragment fragment = {{0}};
  UNROLL
  for (int byte = 0; byte < FRAGMENT_BYTES; byte += size) {
    if (k + byte < copy->n) {
      const int8_t *from = copy->a + offset_of(coord2((k + byte) / size, row * size), copy->lda);
      fragment.word[byte / 4] |= load_guarded(GLOBAL, size, from, size).word[0] << (byte % 4 * 8);
    }
  }
  return fragment;
}

/** A thread moves one fragment. A warp's lanes are 2 along K by 16 down the rows, so that its loads
 * and its stores both fill their sectors.
 */
static __global__ void turn_floats(const Stack stack) {
  const Assignment mine = assignment_of_block(&stack.problem, coord2(ROWS, TURN_K));
  const Gemm copy = member_of(&stack.problem, &stack.spacing, mine.member);
  const Coord seat = coord_from_index(threadIdx.x, coord3(ROW_FRAGMENTS / 2, ROWS, 2));
  const int32_t row = mine.origin.at[ROW] + seat.at[1];
  const int32_t k = mine.origin.at[COL] + (seat.at[0] * 2 + seat.at[2]) * FRAGMENT_BYTES;
  if (row < copy.m && k < copy.n) {
    const ByteFragment fragment =
        stack.form.type == IN_F32 ? gather(&copy, 4, row, k) : gather(&copy, 2, row, k);
    store_fragment(GLOBAL, 16, (int8_t *)copy.d + offset_of(coord2(row, k), copy.ldc), fragment);
  }
}

EXPORTED bool launch_float_packing(const Operand *from, const Operand *to) {
  if (!from->turned) {
    return launch_packing(from, to);
  }
  const Stack stack = as_a_copy(from, to);
  return launch_stacked(turn_floats, block_count(&stack, coord2(ROWS, TURN_K)), THREADS, &stack);
}
