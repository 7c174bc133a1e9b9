// Lab 03. The assignment is chapters/03_load_store/lab/assignment.md.
//
//     build/lab check 03
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// Tiles in shared memory, without chapter 3's layer. Rows of A and B begin at multiples of 16.
#include "chapters/01_coords/grid.h"
#include "chapters/02_fragments/fragment.h"

enum { TILE = 8, TILE_K = 128, BLOCK_THREADS = TILE * TILE };

typedef struct {
  uint4 at[TILE][TILE_K / 16 + 1];
} Tile;

// The 16 bytes at `from`, of which only the first `valid` may be touched. The rest are zero.
// If all are valid, it is one load.
DEVICE_INLINE uint4 load_16(const int8_t *from, int32_t valid) {
  ByteFragment bytes = {{0}};
  // TODO
  return make_uint4(bytes.word[0], bytes.word[1], bytes.word[2], bytes.word[3]);
}

DEVICE_INLINE ByteFragment fragment_of(uint4 words) {
  return (ByteFragment){{words.x, words.y, words.z, words.w}};
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tile a;
  __shared__ Tile b;
  const Coord origin = tile_origin(&problem, coord2(TILE, TILE));
  const int32_t row = (int32_t)threadIdx.x / TILE;
  const int32_t col = (int32_t)threadIdx.x % TILE; // also its piece of a row, when it loads
  const int8_t *from_a =
      problem.a +
      offset_of(coord2(min(origin.at[ROW] + row, problem.m - 1), col * 16), problem.lda);
  const int8_t *from_b =
      problem.b +
      offset_of(coord2(min(origin.at[COL] + row, problem.n - 1), col * 16), problem.ldb);
  int32_t sum = 0;

  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    // TODO: fill a.at[row][col] and b.at[row][col], and put in the barriers.
    for (int i = 0; i < TILE_K / 16; ++i) {
      sum = bytes_dot(fragment_of(a.at[row][i]), fragment_of(b.at[col][i]), sum);
    }
  }
  store_sum(&problem, coord_add(origin, coord2(row, col)), sum);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE, TILE), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_BUG
// Only B goes through shared memory. A thread keeps its own row of A to itself.
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"

enum { TILE_M = 32, TILE_N = 8, TILE_K = 64, PIECES = TILE_K / FRAGMENT_BYTES };

static __global__ void gemm(const Gemm problem) {
  __shared__ uint4 b[TILE_N][PIECES];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Coord seat = coord_from_index(threadIdx.x, coord2(TILE_N, PIECES));
  const int32_t row = origin.at[ROW] + (int32_t)threadIdx.x;
  const int8_t *a = problem.a + offset_of(coord2(min(row, problem.m - 1), 0), problem.lda);
  const int32_t col = min(origin.at[COL] + seat.at[ROW], problem.n - 1);
  const int32_t along = seat.at[COL] * FRAGMENT_BYTES;
  int32_t sums[TILE_N] = {0};

  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const int8_t *from = problem.b + offset_of(coord2(col, k + along), problem.ldb);
    const ByteFragment cargo = load_guarded(GLOBAL, 16, from, problem.k - k);
    __syncthreads();
    store_fragment(SHARED, 16, (int8_t *)&b[seat.at[ROW]][seat.at[COL]], cargo);
    __syncthreads();
    for (int piece = 0; piece < PIECES; ++piece) {
      const int32_t at = k + piece * FRAGMENT_BYTES;
      const ByteFragment own = load_guarded(GLOBAL, 16, a + at, problem.k - at);
      UNROLL
      for (int i = 0; i < TILE_N; ++i) {
        sums[i] = bytes_dot(own, load_fragment(SHARED, 16, (const int8_t *)&b[i][piece]), sums[i]);
      }
    }
  }
  UNROLL
  for (int i = 0; i < TILE_N; ++i) {
    store_sum(&problem, coord2(row, origin.at[COL] + i), sums[i]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), TILE_M, problem);
}
#endif

#ifdef PART_TASK
// B lies row after row: B(k, col) is b[k * ldb + col].
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"

enum { TILE_M = 32, TILE_N = 64, TILE_K = 64, BLOCK_THREADS = 128 };

static __global__ void gemm(const Gemm problem) {
  // TODO: about 70 lines, with the functions that it calls.
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
