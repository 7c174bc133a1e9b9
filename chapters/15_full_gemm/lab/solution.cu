// Lab 15. The assignment is chapters/15_full_gemm/lab/assignment.md.
//
//     build/lab check 15
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// D is M × N bytes, and the transpose of A. A thread transposes one square of 4 × 4.
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"

enum { TILE_M = 32, TILE_N = 16 };

// The four bytes at `from`, which may be any address. Load only aligned words.
static __device__ __forceinline__ uint32_t word_at(const int8_t *from) {
#ifdef STARTER
  // TODO: about 3 lines.
  return 0;
#else
  const uint32_t skew = (uint32_t)((uintptr_t)from % 4);
  const uint32_t *aligned = (const uint32_t *)(from - skew);
  return pick_bytes(aligned[0], aligned[1], 0x3210 + 0x1111 * skew);
#endif
}

// Makes byte j of word i into byte i of word j.
static __device__ __forceinline__ void transpose(uint32_t word[4]) {
#ifdef STARTER
  // TODO: about 8 lines.
#else
  const uint32_t left[2] = {pick_bytes(word[0], word[1], 0x5140),
                            pick_bytes(word[2], word[3], 0x5140)};
  const uint32_t right[2] = {pick_bytes(word[0], word[1], 0x7362),
                             pick_bytes(word[2], word[3], 0x7362)};
  word[0] = pick_bytes(left[0], left[1], 0x5410);
  word[1] = pick_bytes(left[0], left[1], 0x7632);
  word[2] = pick_bytes(right[0], right[1], 0x5410);
  word[3] = pick_bytes(right[0], right[1], 0x7632);
#endif
}

static __global__ void transpose_rows(const Gemm copy) {
  const Coord thread = coord_from_index(threadIdx.x, coord2(TILE_M / 4, TILE_N / 4));
  const Coord corner =
      coord_add(tile_origin(&copy, coord2(TILE_M, TILE_N)), coord_mul(thread, coord2(4, 4)));
  const int64_t size = offset_of(coord2(copy.n - 1, copy.m), copy.lda);
  uint32_t word[4] = {0};
  for (int i = 0; i < 4; ++i) {
    const int64_t offset = offset_of(coord2(corner.at[COL] + i, corner.at[ROW]), copy.lda);
    if (offset >= 4 && offset + 8 <= size) {
      word[i] = word_at(copy.a + offset);
    } else if (offset < size) { // at A's two ends, an aligned word might lie outside it
      const int32_t valid = offset + 4 <= size ? 4 : (int32_t)(size - offset);
      word[i] = load_guarded(GLOBAL, 1, copy.a + offset, valid).word[0];
    }
  }
  transpose(word);
  for (int i = 0; i < 4 && corner.at[ROW] + i < copy.m; ++i) {
    int8_t *to = (int8_t *)copy.d + offset_of(coord_add(corner, coord2(i, 0)), copy.ldc);
    store_guarded(GLOBAL, 4, to, (ByteFragment){{word[i]}}, min(copy.n - corner.at[COL], 4));
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(transpose_rows, coord2(TILE_M, TILE_N), WARP_THREADS, problem);
}
#endif

#ifdef PART_BUG
// D = A, in M × N bytes. D's rows begin at multiples of 16, and A's anywhere.
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"

enum { TILE_M = 4, TILE_N = 256, THREADS = TILE_M * TILE_N / FRAGMENT_BYTES };

// The fragment at `offset` in a matrix. Neighbours share a word, so five loads are enough.
static __device__ __forceinline__ ByteFragment load_unaligned_fragment(const int8_t *matrix,
                                                                       int64_t offset) {
  const int8_t *from = matrix + offset;
#ifdef STARTER
  const uint32_t skew = (uint32_t)((uintptr_t)matrix % 4);
#else
  const uint32_t skew = (uint32_t)((uintptr_t)from % 4);
#endif
  const uint32_t *aligned = (const uint32_t *)(from - (uintptr_t)from % 4);
  ByteFragment fragment;
  uint32_t low = aligned[0];
#pragma unroll
  for (int i = 0; i < FRAGMENT_WORDS; ++i) {
    const uint32_t high = aligned[i + 1];
    fragment.word[i] = pick_bytes(low, high, 0x3210 + 0x1111 * skew);
    low = high;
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
// D = A·B for a few rows, where B is row-major. A block has one tile, and its warps share out K.
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"
#include "library/kernels/unaligned_words.h"
#include "common/isa/mma_s8.h"

enum { TILE_M = 8, TILE_N = 128, WARPS = 8, CHUNK_K = 64 };

// One lane's share of its warp's accumulators: a pair from each of 16 calls of mma_8x8x16().
typedef struct {
  int32_t of_call[TILE_N / 8][2];
} Accumulators;

// Adds the products of the CHUNK_K steps from `k` on, for the tile that begins at `first_col`.
static __device__ __forceinline__ void
multiply_chunk(Accumulators *accumulators, const Gemm *problem, int32_t first_col, int32_t k) {
#ifdef STARTER
  // TODO: about 25 lines.
#else
  // A lane takes 16 steps along K: of one row of A, and of 16 neighbouring columns of B.
  const int32_t my_k = k + lane_index() % 4 * FRAGMENT_BYTES;
  const int32_t row = min(lane_index() / 4, problem->m - 1);
  const int32_t col = first_col + lane_index() / 4 * FRAGMENT_BYTES;
  const ByteFragment a = load_guarded(
      GLOBAL, 16, problem->a + offset_of(coord2(row, my_k), problem->lda), problem->k - my_k);
  ByteFragment b[FRAGMENT_BYTES];
#pragma unroll
  for (int i = 0; i < FRAGMENT_BYTES; ++i) { // past K, A is zero, so any row of B will do
    const Coord place = coord2(min(my_k + i, problem->k - 1), col);
    b[i] = load_guarded(GLOBAL, 16, problem->b + offset_of(place, problem->ldb), problem->n - col);
  }
#pragma unroll
  for (int i = 0; i < FRAGMENT_BYTES; i += 4) {
#pragma unroll
    for (int w = 0; w < FRAGMENT_WORDS; ++w) {
      uint32_t square[4] = {b[i].word[w], b[i + 1].word[w], b[i + 2].word[w], b[i + 3].word[w]};
      transpose_square(square);
#pragma unroll
      for (int j = 0; j < 4; ++j) {
        mma_8x8x16(accumulators->of_call[4 * w + j], a.word[i / 4], square[j]);
      }
    }
  }
#endif
}

// The column of the tile to which this lane's `of_call[call][i]` belongs.
static __device__ __forceinline__ int32_t column_of_accumulator(int call, int i) {
#ifdef STARTER
  return call * 8 + lane_index() % 4 * 2 + i; // TODO, unless each call takes eight neighbours
#else
  return (lane_index() % 4 * 2 + i) * FRAGMENT_BYTES + call;
#endif
}

static __global__ void __launch_bounds__(WARPS *WARP_THREADS) gemm(const Gemm problem) {
  __shared__ int32_t of_warp[WARPS][TILE_M][TILE_N + 1];
  const int32_t first_col = tile_origin(&problem, coord2(TILE_M, TILE_N)).at[COL];
  const int32_t warp = (int32_t)(threadIdx.x / WARP_THREADS);
  Accumulators accumulators = {{{0}}};
#pragma unroll 1
  for (int32_t k = warp * CHUNK_K; k < problem.k; k += WARPS * CHUNK_K) {
    multiply_chunk(&accumulators, &problem, first_col, k);
  }

#pragma unroll
  for (int i = 0; i < TILE_N / 4; ++i) {
    of_warp[warp][lane_index() / 4][column_of_accumulator(i / 2, i % 2)] =
        accumulators.of_call[i / 2][i % 2];
  }
  __syncthreads();
  for (uint32_t i = threadIdx.x; i < (uint32_t)problem.m * TILE_N; i += WARPS * WARP_THREADS) {
    const Coord place = coord_from_index(i, coord2(TILE_M, TILE_N));
    int32_t total = 0;
#pragma unroll
    for (int other = 0; other < WARPS; ++other) {
      total = mad(1, of_warp[other][place.at[ROW]][place.at[COL]], total);
    }
    store_sum(&problem, coord_add(coord2(0, first_col), place), total);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), WARPS * WARP_THREADS, problem);
}
#endif
