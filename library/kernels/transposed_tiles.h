/** @file
 * Tiles that are transposed in shared memory, so that a fragment holds four of a thread's rows at
 * one k, where chapter 4's held four k of one row.
 *
 * Define PAIRED_LANES, and what thread_tile.h needs.
 */
#pragma once

#include "library/kernels/thread_tile.h"

static_assert(ROW_FRAGMENTS == 4, "four threads must share a row");
static_assert(ITERATION_ROWS % 32 == 0 && TILE_M % ITERATION_ROWS == 0 &&
                  TILE_N % ITERATION_ROWS == 0,
              "a tile must be whole iterations, and an iteration whole warps");
static_assert(THREAD_M % FRAGMENT_WORDS == 0 && THREAD_N % FRAGMENT_WORDS == 0,
              "a thread's rows and columns must be whole fragments");

// [tiles]
/** One step along K. Each fragment of it becomes four lines, one for each word, and 4 words of
 * padding. */
typedef struct {
  alignas(16) uint32_t a[ROW_FRAGMENTS][FRAGMENT_WORDS * TILE_M + 4];
  alignas(16) uint32_t b[ROW_FRAGMENTS][FRAGMENT_WORDS * TILE_N + 4];
} Tiles;

/** Where a row of the tile lies in a line, if `lanes` lanes take the rows in rotation. */
static __device__ __forceinline__ int32_t place_in_line(int32_t row, int32_t lanes) {
  const Coord digits = coord_from_index((uint32_t)row, coord3(0, FRAGMENT_WORDS, lanes));
  return (int32_t)coord_dot(digits, coord3(FRAGMENT_WORDS * lanes, 1, FRAGMENT_WORDS), 0);
}
// [tiles]

/** The first row that this thread copies. Four threads share it, and a warp has every fourth of 32.
 *
 * In a line, those eight rows make two runs of four words, 16 apart. The padding puts each thread
 * of a row four banks on from the one before, and so they fill the gaps.
 */
static __device__ __forceinline__ int32_t first_row(void) {
  const Coord digits = coord_from_index((uint32_t)copy_row(), coord3(0, 4, 8)); // 0: any number
  return (int32_t)coord_dot(digits, coord3(32, 1, 4), 0);
}

// [store]
/** Puts one word of a fragment into each of four lines. */
static __device__ __forceinline__ void scatter(uint32_t *first, int32_t line_words,
                                               ByteFragment fragment) {
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    first[i * line_words] = fragment.word[i];
  }
}

/** Registers to shared memory, transposing them. */
static __device__ __forceinline__ void store_tiles(Tiles *tiles, const StagingRegisters *staged) {
  uint32_t *a = &tiles->a[copy_byte() / FRAGMENT_BYTES][place_in_line(first_row(), LANES_M)];
  uint32_t *b = &tiles->b[copy_byte() / FRAGMENT_BYTES][place_in_line(first_row(), LANES_N)];
#pragma unroll
  for (int i = 0; i < A_ITERATIONS; ++i) {
    scatter(&a[i * ITERATION_ROWS], TILE_M, staged->at[i]);
  }
#pragma unroll
  for (int i = 0; i < B_ITERATIONS; ++i) {
    scatter(&b[i * ITERATION_ROWS], TILE_N, staged->at[A_ITERATIONS + i]);
  }
}
// [store]

// [lanes]
/** This lane's place. Paired, lanes 0 to 3 make a square: 0 and 1 share columns, and 0 and 2 rows.
 */
static __device__ __forceinline__ Coord lane_place(void) {
  const uint32_t lane = threadIdx.x % WARP_THREADS;
  if (!PAIRED_LANES) {
    return coord_from_index(lane, coord2(LANES_M, LANES_N));
  }
  const Coord digits = coord_from_index(lane, coord3(LANES_M / 2, LANES_N, 2));
  return coord2(digits.at[0] * 2 + digits.at[2], digits.at[1]);
}
// [lanes]

// [product]
/** This thread's `count` operands from a line, the first of which is at `first`. */
static __device__ __forceinline__ void load_line(SimtOperand *operands, int count,
                                                 const uint32_t *first, int lanes) {
#pragma unroll
  for (int i = 0; i < count; i += FRAGMENT_WORDS) {
    const ByteFragment four = load_fragment(SHARED, 16, (const int8_t *)&first[i * lanes]);
#pragma unroll
    for (int word = 0; word < FRAGMENT_WORDS; ++word) {
      operands[i + word] = simt_operand(four.word[word]);
    }
  }
}

/** The outer products of the four lines that a row's fragment number `fragment` became. */
static __device__ __forceinline__ void outer_product(Accumulators *accumulators, const Tiles *tiles,
                                                     int fragment) {
  if (fragment == 0) {
    __syncwarp(); // it waits for nothing, but the compiler moves no load past it
  }
  const Coord first =
      coord_add(warp_corner(), coord_mul(lane_place(), coord_fill(2, FRAGMENT_WORDS)));
#pragma unroll
  for (int line = 0; line < FRAGMENT_WORDS; ++line) {
    SimtOperand a[THREAD_M];
    SimtOperand b[THREAD_N];
    load_line(b, THREAD_N, &tiles->b[fragment][line * TILE_N + first.at[COL]], LANES_N);
    load_line(a, THREAD_M, &tiles->a[fragment][line * TILE_M + first.at[ROW]], LANES_M);
#pragma unroll
    for (int row = 0; row < THREAD_M; ++row) {
#pragma unroll
      for (int col = 0; col < THREAD_N; ++col) {
        accumulators->at[row][col] = simt_fma(a[row], b[col], accumulators->at[row][col]);
      }
    }
  }
}
// [product]
