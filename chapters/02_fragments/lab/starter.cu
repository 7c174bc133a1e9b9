// Lab 02. The assignment is chapters/02_fragments/lab/assignment.md.
//
//     build/lab check 02
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// A fragment of 16 bytes in four registers, without chapter 2's layer.
#include "chapters/01_coords/grid.h"
#include "common/isa/mad.h"

enum { TILE_M = 8, TILE_N = 8, BYTES = 16 };

typedef struct {
  uint32_t word[BYTES / 4];
} Fragment;

// The first `count` bytes at `from`, and then zeros. Byte 0 is the lowest of word 0.
DEVICE_INLINE Fragment pack(const int8_t *from, int32_t count) {
  Fragment fragment = {{0}};
  // TODO
  return fragment;
}

// sum + a·b.
DEVICE_INLINE int32_t dot(Fragment a, Fragment b, int32_t sum) {
  // TODO
  return sum;
}

static __global__ void gemm(const Gemm problem) {
  const Coord tile = coord2(TILE_M, TILE_N);
  const Coord element = coord_add(tile_origin(&problem, tile), coord_from_index(threadIdx.x, tile));
  if (!coord_inside(element, coord2(problem.m, problem.n))) {
    return;
  }
  const int8_t *a = problem.a + offset_of(coord2(element.at[ROW], 0), problem.lda);
  const int8_t *b = problem.b + offset_of(coord2(element.at[COL], 0), problem.ldb);
  int32_t sum = 0;
  for (int32_t k = 0; k < problem.k; k += BYTES) {
    sum = dot(pack(a + k, problem.k - k), pack(b + k, problem.k - k), sum);
  }
  store_sum(&problem, element, sum);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), TILE_M * TILE_N, problem);
}
#endif

#ifdef PART_BUG
// A thread keeps four neighbours of one row of D in an IntFragment.
#include "chapters/01_coords/grid.h"
#include "chapters/02_fragments/fragment.h"

enum { TILE_M = 8, THREADS_N = 4, TILE_N = THREADS_N * FRAGMENT_WORDS };

// Byte `k` of four neighbouring columns of B, in one register.
DEVICE_INLINE uint32_t column_bytes(const Gemm *problem, int32_t first_col, int32_t k) {
  ByteFragment bytes = {{0}};
  UNROLL
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    const int32_t col = min(first_col + i, problem->n - 1);
    put_byte(&bytes, i, problem->b[offset_of(coord2(col, k), problem->ldb)]);
  }
  return bytes.word[0];
}

DEVICE_INLINE IntFragment widen(uint32_t bytes) {
  IntFragment ints;
  UNROLL
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    ints.at[i] = (int32_t)(bytes << (24 - 8 * i) >> 24);
  }
  return ints;
}

static __global__ void gemm(const Gemm problem) {
  const Coord seat = coord_from_index(threadIdx.x, coord2(TILE_M, THREADS_N));
  const Coord first = coord_add(tile_origin(&problem, coord2(TILE_M, TILE_N)),
                                coord_mul(seat, coord2(1, FRAGMENT_WORDS)));
  const int8_t *a =
      problem.a + offset_of(coord2(min(first.at[ROW], problem.m - 1), 0), problem.lda);
  IntFragment sums = ints_fill(0);
  for (int32_t k = 0; k < problem.k; ++k) {
    sums = ints_mad(ints_fill(a[k]), widen(column_bytes(&problem, first.at[COL], k)), sums);
  }
  UNROLL
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    store_sum(&problem, coord_add(first, coord2(0, i)), sums.at[i]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), TILE_M * THREADS_N, problem);
}
#endif

#ifdef PART_TASK
// B holds two weights in each byte.
#include "chapters/01_coords/grid.h"
#include "chapters/02_fragments/fragment.h"

enum { TILE_M = 16, TILE_N = 8, BLOCK_THREADS = 128 };

static __global__ void gemm(const Gemm problem) {
  // TODO: about 45 lines, with the functions that it calls.
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
