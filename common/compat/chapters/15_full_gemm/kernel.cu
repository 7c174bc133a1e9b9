/** @file
 * Chapter 15's only new kernels: two that pack an operand. To them it is the problem D = A, where
 * D is bytes, and N is the operand's K.
 *
 *     make build/cpu/15_full_gemm && build/cpu/15_full_gemm --layout rr
 */
#include "chapters/03_load_store/load_store.h"
#include "chapters/14_split_k/members.h"
#include "chapters/15_full_gemm/loose_words.h"
#include "chapters/15_full_gemm/pack.h"

enum { THREADS = 256 };

/** The bytes from a matrix's first element to just past its last. */
DEVICE_INLINE int64_t span_of(int32_t rows, int32_t cols, int32_t leading) {
  return offset_of(coord2(rows - 1, cols), leading);
}

/** Stores a whole fragment, if it begins inside D. Its end may lie in the padding, which is ours.
 */
DEVICE_INLINE void store_packed(const Gemm *copy, Coord place, ByteFragment fragment) {
  if (coord_inside(place, coord2(copy->m, copy->n))) {
    store_fragment(GLOBAL, 16, (int8_t *)copy->d + offset_of(place, copy->ldc), fragment);
  }
}

// [align]
enum { ALIGN_ROWS = 16, ALIGN_K = THREADS / ALIGN_ROWS * FRAGMENT_BYTES };

/** For rows that lie along K, but begin anywhere. A thread moves one fragment. */
static __global__ void align_rows(const Stack stack) {
  const Assignment mine = assignment_of_block(&stack.problem, coord2(ALIGN_ROWS, ALIGN_K));
  const Gemm copy = member_of(&stack.problem, &stack.spacing, mine.member);
  const Coord seat = coord_from_index(threadIdx.x, coord2(ALIGN_ROWS, THREADS / ALIGN_ROWS));
  const Coord place = coord_add(mine.origin, coord_mul(seat, coord2(1, FRAGMENT_BYTES)));
  if (coord_inside(place, coord2(copy.m, copy.n))) {
    ByteFragment fragment;
    load_loose_words(fragment.word, FRAGMENT_WORDS, copy.a, span_of(copy.m, copy.n, copy.lda),
                     offset_of(place, copy.lda), 4);
    store_packed(&copy, place, fragment);
  }
}
// [align]

// [turn]
enum { TURN_ROWS = 128, TURN_K = 128 };

/** For rows that lie across K. A thread loads 16 words down K, and stores 4 fragments along it. */
static __global__ void turn_rows(const Stack stack) {
  const Assignment mine = assignment_of_block(&stack.problem, coord2(TURN_ROWS, TURN_K));
  const Gemm copy = member_of(&stack.problem, &stack.spacing, mine.member);
  // Warps are 2 along K by 4 down the rows, and a warp's lanes are 4 by 8.
  const Coord seat = coord_from_index(threadIdx.x, coord4(2, 4, 4, 8));
  const int32_t row = mine.origin.at[ROW] + (seat.at[1] * 8 + seat.at[3]) * 4;
  const int32_t k = mine.origin.at[COL] + (seat.at[0] * 4 + seat.at[2]) * FRAGMENT_BYTES;
  if (row >= copy.m || k >= copy.n) {
    return;
  }
  uint32_t words[FRAGMENT_BYTES];
  load_loose_words(words, FRAGMENT_BYTES, copy.a, span_of(copy.n, copy.m, copy.lda),
                   offset_of(coord2(k, row), copy.lda), copy.lda);
  UNROLL
  for (int i = 0; i < FRAGMENT_BYTES; i += 4) {
    turn_square(&words[i]);
  }
  UNROLL
  for (int i = 0; i < 4; ++i) {
    const ByteFragment fragment = {{words[i], words[4 + i], words[8 + i], words[12 + i]}};
    store_packed(&copy, coord2(row + i, k), fragment);
  }
}
// [turn]

EXPORTED bool launch_packing(const Operand *from, const Operand *to) {
  const Stack stack = as_a_copy(from, to);
  const Coord tile = from->turned ? coord2(TURN_ROWS, TURN_K) : coord2(ALIGN_ROWS, ALIGN_K);
  return launch_stacked(from->turned ? turn_rows : align_rows, block_count(&stack, tile), THREADS,
                        &stack);
}
