/** @file
 * Chapter 14, for a few rows: each byte of B is used once, so it goes straight to the tensor cores.
 *
 * A block has one slab of D, and its warps share out K.
 */
enum { WARP_M = 16, WARP_N = 32, WARPS_M = 1, WARPS_N = 1 }; // every warp has the whole tile

#include "chapters/09_mma_sync/sum_layout.h"
#include "chapters/14_split_k/members.h"
#include "common/isa/mma_sync.h"

// [bite]
enum {
  WARPS = 8,
  BITE_K = 4 * FRAGMENT_BYTES, ///< Four lanes share a row, as they do in mma.sync.
  BITES = 2,
  TURN_K = BITES * BITE_K, ///< What a warp loads before it uses any of it.
};

/** One lane's share of BITE_K bytes along K: of two rows of A, and four columns of B. */
typedef struct {
  ByteFragment a[TILE_M / 8], b[TILE_N / 8];
} Bite;

/** Where this lane's fragment of a row begins, when k is 0. Past the edge, it repeats the last. */
DEVICE_INLINE const int8_t *start_of(const int8_t *matrix, int32_t rows, int32_t leading,
                                     int32_t first_row) {
  const int32_t row = min(first_row + lane_index() / 4, rows - 1);
  return matrix + offset_of(coord2(row, lane_index() % 4 * FRAGMENT_BYTES), leading);
}

/** The bite at `k`. Of each fragment, `valid` bytes lie inside K. */
DEVICE_INLINE Bite load_bite(const Gemm *problem, Coord origin, int32_t k, int32_t valid) {
  Bite bite;
  UNROLL
  for (int i = 0; i < TILE_N / 8; ++i) {
    const int8_t *b = start_of(problem->b, problem->n, problem->ldb, origin.at[COL] + 8 * i);
    bite.b[i] = load_guarded(GLOBAL, 16, b + k, valid);
  }
  UNROLL
  for (int i = 0; i < TILE_M / 8; ++i) {
    const int8_t *a = start_of(problem->a, problem->m, problem->lda, origin.at[ROW] + 8 * i);
    bite.a[i] = load_guarded(GLOBAL, 16, a + k, valid);
  }
  return bite;
}

/** These are not the words of K that mma.sync expects, but A and B are out of order alike. */
DEVICE_INLINE void multiply_bite(Sums *sums, const Bite *bite) {
  UNROLL
  for (int w = 0; w < FRAGMENT_WORDS; w += 2) {
    const uint32_t a[4] = {bite->a[0].word[w], bite->a[1].word[w], bite->a[0].word[w + 1],
                           bite->a[1].word[w + 1]};
    UNROLL
    for (int i = 0; i < TILE_N / 8; ++i) {
      mma_16x8x32(&sums->of_strip[0][4 * i], a, &bite->b[i].word[w]);
    }
  }
}
// [bite]

// [loop]
/** Adds up this warp's turns along K. */
DEVICE_INLINE void multiply_turns(Sums *sums, const Gemm *problem, Coord origin, int32_t warp) {
  int32_t k = warp * TURN_K;
  KEEP_ROLLED
  for (; k + TURN_K <= problem->k; k += WARPS * TURN_K) {
    Bite bites[BITES];
    UNROLL
    for (int i = 0; i < BITES; ++i) {
      bites[i] = load_bite(problem, origin, k + i * BITE_K, FRAGMENT_BYTES);
    }
    UNROLL
    for (int i = 0; i < BITES; ++i) {
      multiply_bite(sums, &bites[i]);
    }
  }
  KEEP_ROLLED
  for (; k < problem->k; k += BITE_K) { // one warp may have a ragged turn
    const Bite bite =
        load_bite(problem, origin, k, problem->k - k - lane_index() % 4 * FRAGMENT_BYTES);
    multiply_bite(sums, &bite);
  }
}
// [loop]

// [kernel]
static __global__ void __launch_bounds__(WARPS *WARP_THREADS, 2) gemm(const Stack stack) {
  __shared__ Slab slabs[WARPS];
  const Assignment mine = assignment_of_block(&stack.problem, coord2(TILE_M, TILE_N));
  const Gemm problem = member_of(&stack.problem, &stack.spacing, mine.member);
  const int32_t warp = (int32_t)(threadIdx.x / WARP_THREADS);
  Sums sums = {{{0}}};

  multiply_turns(&sums, &problem, mine.origin, warp);
  fill_slab(&slabs[warp], sums.of_strip[0]);
  __syncthreads();

  if (threadIdx.x < SLAB_QUADS) {
    const Coord place = quad_place(threadIdx.x);
    IntFragment total = ints_fill(0);
    UNROLL
    for (int i = 0; i < WARPS; ++i) {
      total = ints_add(total, slab_quad(&slabs[i], place));
    }
    const LinearScaling scaling = linear_scaling(&problem);
    finish_quad(&problem, &scaling, coord_add(mine.origin, place), total);
  }
}
// [kernel]

static bool launch(const Stack *stack) {
  const int64_t blocks = block_count(stack, coord2(TILE_M, TILE_N));
  return launch_stacked(gemm, blocks, WARPS * WARP_THREADS, stack);
}

EXPORTED const Kernel few_rows_kernel = {
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = WARPS * TURN_K,
    .multiplier = MULTIPLY_MMA,
    .needs = SM_75,
    .launch_stack = launch,
};
