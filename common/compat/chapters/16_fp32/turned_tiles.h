/** @file
 * Tuning: tiles that are turned over in shared memory, so that a fragment holds four of a thread's
 * rows at one k, where chapter 4's held four k of one row.
 *
 * Needs what thread_mma.h needs. Include it before the epilogue and the pipeline.
 */
#pragma once

#include "chapters/16_fp32/seating.h" // before the layers that it adjusts

#include "chapters/04_thread_mma/thread_mma.h"

// [tiles]
/** One step along K. Each fragment of it becomes four lines, one for each k, and 4 words of
 * padding. */
typedef struct {
  alignas(16) uint32_t a[ROW_FRAGMENTS][FRAGMENT_WORDS * TILE_M + 4];
  alignas(16) uint32_t b[ROW_FRAGMENTS][FRAGMENT_WORDS * TILE_N + 4];
} TurnedTiles;

/** Where a row of the tile lies in a line, if rows are dealt to `lanes` seats in turn. */
DEVICE_INLINE int32_t place_in_line(int32_t row, int32_t lanes) {
  const Coord digits = coord_from_index((uint32_t)row, coord3(0, FRAGMENT_WORDS, lanes));
  return (int32_t)coord_dot(digits, coord3(FRAGMENT_WORDS * lanes, 1, FRAGMENT_WORDS), 0);
}
// [tiles]
static_assert(TRIP_ROWS % 32 == 0 && TILE_M % TRIP_ROWS == 0 && TILE_N % TRIP_ROWS == 0,
              "a tile must be whole trips, and a trip whole deals");
static_assert(THREAD_M % FRAGMENT_WORDS == 0 && THREAD_N % FRAGMENT_WORDS == 0,
              "a thread's rows and columns must be whole fragments");

// [deliver]
/** Puts one word of a fragment into each of four lines. */
DEVICE_INLINE void scatter(uint32_t *first, int32_t line_words, ByteFragment fragment) {
  UNROLL
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    first[i * line_words] = fragment.word[i];
  }
}

/** deliver_tiles(), turning the cargo over. */
DEVICE_INLINE void deliver_turned(TurnedTiles *tiles, const Cargo *cargo) {
  const Coord first = cargo_place(0);
  uint32_t *a = &tiles->a[first.at[COL] / FRAGMENT_BYTES][place_in_line(first.at[ROW], LANES_M)];
  uint32_t *b = &tiles->b[first.at[COL] / FRAGMENT_BYTES][place_in_line(first.at[ROW], LANES_N)];
  UNROLL
  for (int trip = 0; trip < A_TRIPS; ++trip) {
    scatter(&a[trip * TRIP_ROWS], TILE_M, cargo->a[trip]);
  }
  UNROLL
  for (int trip = 0; trip < B_TRIPS; ++trip) {
    scatter(&b[trip * TRIP_ROWS], TILE_N, cargo->b[trip]);
  }
}
// [deliver]

// [product]
/** This thread's `count` operands from a line, the first of which is at `first`. */
DEVICE_INLINE void load_line(Operand *operands, int count, const uint32_t *first, int lanes) {
  UNROLL
  for (int i = 0; i < count; i += FRAGMENT_WORDS) {
    const ByteFragment four = load_fragment(SHARED, 16, (const int8_t *)&first[i * lanes]);
    UNROLL
    for (int word = 0; word < FRAGMENT_WORDS; ++word) {
      operands[i + word] = operand_at(four, 4 * word);
    }
  }
}

/** outer_product(), for the four lines at byte `k`. */
DEVICE_INLINE void turned_product(Sums *sums, const TurnedTiles *tiles, int k) {
  if (k == 0) {
    __syncwarp(); // it waits for nothing, but the compiler moves no load past it
  }
  const Coord first =
      coord_add(warp_corner(), coord_mul(paired_seat(), coord_fill(2, FRAGMENT_WORDS)));
  UNROLL
  for (int line = 0; line < FRAGMENT_WORDS; ++line) {
    Operand a[THREAD_M];
    Operand b[THREAD_N];
    load_line(b, THREAD_N, &tiles->b[k / FRAGMENT_BYTES][line * TILE_N + first.at[COL]], LANES_N);
    load_line(a, THREAD_M, &tiles->a[k / FRAGMENT_BYTES][line * TILE_M + first.at[ROW]], LANES_M);
    UNROLL
    for (int row = 0; row < THREAD_M; ++row) {
      UNROLL
      for (int col = 0; col < THREAD_N; ++col) {
        sums->at[row][col] = instruction(a[row], b[col], sums->at[row][col]);
      }
    }
  }
}
// [product]
static_assert(INSTRUCTION_K == 4, "the instruction must take a word from each operand");

/** multiply_tiles(), likewise. */
DEVICE_INLINE void multiply_turned(Sums *sums, const TurnedTiles *tiles) {
  KEEP_ROLLED
  for (int k = 0; k < TILE_K; k += FRAGMENT_BYTES) {
    turned_product(sums, tiles, k);
  }
}

// [names]
// From here on, and so in the epilogue and the pipeline, these stand in for the earlier ones.
#define Tiles TurnedTiles
#define deliver_tiles deliver_turned
#define outer_product turned_product
#define multiply_tiles multiply_turned
#define sum_place paired_place
// [names]
