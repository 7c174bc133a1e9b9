// Lab 15: the graded parts, solved in another way.
#include "common/lab/part.h"

#ifdef PART_BUG
// D = A, in M × N bytes. D's rows begin at multiples of 16, and A's anywhere.
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"

enum { TILE_M = 4, TILE_N = 256, THREADS = TILE_M * TILE_N / FRAGMENT_BYTES };

// The fragment at `offset` in a matrix. Each word is shifted out of a pair of aligned ones.
static __device__ __forceinline__ ByteFragment load_unaligned_fragment(const int8_t *matrix,
                                                                       int64_t offset) {
  const uint32_t skew = (uint32_t)((uintptr_t)&matrix[offset] % 4);
  const int8_t *first = &matrix[offset - skew];
  ByteFragment fragment = load_fragment(GLOBAL, 4, first);
  const uint32_t fifth = skew > 0 ? *(const uint32_t *)(first + FRAGMENT_BYTES) : 0;
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    const uint64_t high = i + 1 < FRAGMENT_WORDS ? fragment.word[i + 1] : fifth;
    fragment.word[i] = (uint32_t)((high << 32 | fragment.word[i]) >> (8 * skew));
  }
  return fragment;
}

static __global__ void align_rows(const Gemm copy) {
  const Coord thread = coord_from_index(threadIdx.x, coord2(TILE_M, TILE_N / FRAGMENT_BYTES));
  const Coord place = coord_add(tile_origin(&copy, coord2(TILE_M, TILE_N)),
                                coord_mul(thread, coord2(1, FRAGMENT_BYTES)));
  if (!coord_inside(place, coord2(copy.m, copy.n))) {
    return;
  }
  const int64_t size = offset_of(coord2(copy.m - 1, copy.n), copy.lda);
  const int64_t offset = offset_of(place, copy.lda);
  const int32_t valid = copy.n - place.at[COL];
  const ByteFragment fragment = offset >= 4 && offset + FRAGMENT_BYTES + 4 <= size
                                    ? load_unaligned_fragment(copy.a, offset)
                                    : load_guarded(GLOBAL, 1, copy.a + offset, valid);
  store_guarded(GLOBAL, 16, (int8_t *)copy.d + offset_of(place, copy.ldc), fragment, valid);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(align_rows, coord2(TILE_M, TILE_N), THREADS, problem);
}
#endif

#ifdef PART_TASK
// D = A·B for a few rows, where B is row-major. The operands change places: B's columns are the 16
// rows of each multiply, and A's rows are its 8 columns. A block is one warp.
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"
#include "common/isa/mma_s8.h"

enum { TILE_M = 8, TILE_N = 128, TILE_K = 32, LANE_K = TILE_K / 4 };

// Byte `col` of each of four fragments.
static __device__ __forceinline__ uint32_t down_column(const ByteFragment rows[4], int col) {
  const uint32_t picks = 0x40 + 0x11 * (uint32_t)(col % 4);
  return pick_bytes(pick_bytes(rows[0].word[col / 4], rows[1].word[col / 4], picks),
                    pick_bytes(rows[2].word[col / 4], rows[3].word[col / 4], picks), 0x5410);
}

static __global__ void gemm(const Gemm problem) {
  const int32_t col =
      tile_origin(&problem, coord2(TILE_M, TILE_N)).at[COL] + lane_index() / 4 * FRAGMENT_BYTES;
  const int8_t *row_of_a =
      problem.a + offset_of(coord2(min(lane_index() / 4, problem.m - 1), 0), problem.lda);
  int32_t accumulators[FRAGMENT_BYTES / 2][4] = {{0}};
  for (int32_t step = 0; step < problem.k; step += TILE_K) {
    const int32_t k = step + lane_index() % 4 * LANE_K;
    const ByteFragment a = load_guarded(GLOBAL, LANE_K, row_of_a + k, min(problem.k - k, LANE_K));
    ByteFragment b[LANE_K];
#pragma unroll
    for (int i = 0; i < LANE_K; ++i) {
      b[i] = load_guarded(GLOBAL, 16, problem.b + offset_of(coord2(k + i, col), problem.ldb),
                          k + i < problem.k ? problem.n - col : 0);
    }
#pragma unroll
    for (int i = 0; i < FRAGMENT_BYTES; i += 2) {
      const uint32_t columns[4] = {down_column(b, i), down_column(b, i + 1), down_column(b + 4, i),
                                   down_column(b + 4, i + 1)};
      mma_16x8x32(accumulators[i / 2], columns, a.word);
    }
  }
#pragma unroll
  for (int i = 0; i < 2 * FRAGMENT_BYTES; ++i) {
    store_sum(&problem, coord2(lane_index() % 4 * 2 + i % 2, col + i / 2),
              accumulators[i / 4][i % 4]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), WARP_THREADS, problem);
}
#endif
