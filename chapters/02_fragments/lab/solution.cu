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
static __device__ __forceinline__ Fragment pack(const int8_t *from, int32_t count) {
  Fragment fragment = {{0}};
#ifdef STARTER
  // TODO
#else
#pragma unroll
  for (int i = 0; i < BYTES; ++i) {
    fragment.word[i / 4] |= i < count ? (uint32_t)(uint8_t)from[i] << (i % 4 * 8) : 0;
  }
#endif
  return fragment;
}

// sum + a·b.
static __device__ __forceinline__ int32_t dot(Fragment a, Fragment b, int32_t sum) {
#ifdef STARTER
  // TODO
#else
#pragma unroll
  for (int i = 0; i < BYTES; ++i) {
    sum = mad((int8_t)(a.word[i / 4] >> (i % 4 * 8)), (int8_t)(b.word[i / 4] >> (i % 4 * 8)), sum);
  }
#endif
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
static __device__ __forceinline__ uint32_t column_bytes(const Gemm *problem, int32_t first_col,
                                                        int32_t k) {
  ByteFragment bytes = {{0}};
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    const int32_t col = min(first_col + i, problem->n - 1);
    put_byte(&bytes, i, problem->b[offset_of(coord2(col, k), problem->ldb)]);
  }
  return bytes.word[0];
}

static __device__ __forceinline__ IntFragment widen(uint32_t bytes) {
  IntFragment ints;
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
#ifdef STARTER
    ints.at[i] = (int32_t)(bytes << (24 - 8 * i) >> 24);
#else
    ints.at[i] = signed_byte(bytes, i);
#endif
  }
  return ints;
}

static __global__ void gemm(const Gemm problem) {
  const Coord thread = coord_from_index(threadIdx.x, coord2(TILE_M, THREADS_N));
  const Coord first = coord_add(tile_origin(&problem, coord2(TILE_M, TILE_N)),
                                coord_mul(thread, coord2(1, FRAGMENT_WORDS)));
  const int8_t *a =
      problem.a + offset_of(coord2(min(first.at[ROW], problem.m - 1), 0), problem.lda);
  IntFragment accumulators = ints_fill(0);
  for (int32_t k = 0; k < problem.k; ++k) {
    accumulators =
        ints_mad(ints_fill(a[k]), widen(column_bytes(&problem, first.at[COL], k)), accumulators);
  }
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    store_sum(&problem, coord_add(first, coord2(0, i)), accumulators.at[i]);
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

#ifdef STARTER
enum { TILE_M = 16, TILE_N = 8, BLOCK_THREADS = 128 };
#else
// A warp lies down a column, so that each of its many loads of B touches one sector.
enum {
  THREAD_N = 16,
  TILE_M = 32,
  THREADS_N = 2,
  TILE_N = THREADS_N * THREAD_N,
  BLOCK_THREADS = TILE_M * THREADS_N
};

static __device__ __forceinline__ ByteFragment gather_bytes(const int8_t *from, int32_t count) {
  ByteFragment fragment = {{0}};
#pragma unroll
  for (int i = 0; i < FRAGMENT_BYTES; ++i) {
    if (i < count) {
      put_byte(&fragment, i, from[i]);
    }
  }
  return fragment;
}

// The last byte's spare half may be junk. It meets a zero of A.
static __device__ __forceinline__ ByteFragment gather_weights(const int8_t *from, int32_t count) {
  ByteFragment fragment = {{0}};
#pragma unroll
  for (int i = 0; i < FRAGMENT_BYTES; i += 2) {
    if (i < count) {
      const int8_t pair = from[i / 2];
      put_byte(&fragment, i, (int8_t)(((pair & 15) ^ 8) - 8));
      put_byte(&fragment, i + 1, (int8_t)(pair >> 4));
    }
  }
  return fragment;
}
#endif

static __global__ void gemm(const Gemm problem) {
#ifdef STARTER
  // TODO: about 45 lines, with the functions that it calls.
#else
  const Coord thread = coord_from_index(threadIdx.x, coord2(THREADS_N, TILE_M));
  const Coord first = coord_add(tile_origin(&problem, coord2(TILE_M, TILE_N)),
                                coord2(thread.at[1], thread.at[0] * THREAD_N));
  const int32_t row = min(first.at[ROW], problem.m - 1);
  int32_t accumulators[THREAD_N] = {0};

  for (int32_t k = 0; k < problem.k; k += FRAGMENT_BYTES) {
    const int32_t left = problem.k - k;
    const ByteFragment a = gather_bytes(problem.a + offset_of(coord2(row, k), problem.lda), left);
#pragma unroll
    for (int i = 0; i < THREAD_N; ++i) {
      const Coord pair = coord2(min(first.at[COL] + i, problem.n - 1), k / 2);
      accumulators[i] = bytes_dot(a, gather_weights(problem.b + offset_of(pair, problem.ldb), left),
                                  accumulators[i]);
    }
  }
#pragma unroll
  for (int i = 0; i < THREAD_N; ++i) {
    store_sum(&problem, coord_add(first, coord2(0, i)), accumulators[i]);
  }
#endif
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
