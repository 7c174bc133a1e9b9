// Lab 14. The assignment is chapters/14_split_k/lab/assignment.md.
//
//     build/lab check 14
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// Chapter 1's kernel, on a stack. D = A·B in s32, for each member.
#include "chapters/01_coords/grid.h"
#include "common/isa/mad.h"
#include "common/stack.h"

enum { TILE_M = 8, TILE_N = 8 };

// This block's member, and the row and column at which its tile begins in that member's D.
DEVICE_INLINE Coord place_of_block(const Gemm *first) {
  // TODO: about 3 lines.
  return coord3(0, 0, 0);
}

// One member of the stack, as a problem of its own. common/stack.h describes a Spacing.
DEVICE_INLINE Gemm member_at(const Gemm *first, const Spacing *spacing, int32_t number) {
  Gemm member = *first;
  member.m = 0; // TODO: about 5 lines, in place of this one.
  return member;
}

static __global__ void gemm(const Stack stack) {
  const Coord place = place_of_block(&stack.problem);
  const Gemm problem = member_at(&stack.problem, &stack.spacing, place.at[0]);
  const Coord element =
      coord_add(coord_hw(place), coord_from_index(threadIdx.x, coord2(TILE_M, TILE_N)));
  if (!coord_inside(element, coord2(problem.m, problem.n))) {
    return;
  }
  const int8_t *a = problem.a + offset_of(coord2(element.at[ROW], 0), problem.lda);
  const int8_t *b = problem.b + offset_of(coord2(element.at[COL], 0), problem.ldb);
  int32_t sum = 0;
  for (int32_t k = 0; k < problem.k; ++k) {
    sum = mad(a[k], b[k], sum);
  }
  store_sum(&problem, element, sum);
}

// The members lie one below another. Slices all share one A and one B.
bool launch_part(const Gemm *problem) {
  const int32_t slice_k = problem->setting[1];
  const Spacing spacing = {.count = problem->setting[0],
                           .slice_k = slice_k,
                           .a = slice_k > 0 ? 0 : (int64_t)problem->m * problem->lda,
                           .b = slice_k > 0 ? 0 : (int64_t)problem->n * problem->ldb,
                           .d = (int64_t)problem->m * problem->ldc};
  const Stack stack = {*problem, spacing, {false}};
  const int64_t tiles = coord_count(tile_grid(problem, coord2(TILE_M, TILE_N)));
  return launch_stacked(gemm, tiles * spacing.count, TILE_M * TILE_N, &stack);
}
#endif

#ifdef PART_BUG
// D = alpha·A·B + beta·C in s32, in slices. The workspace has room for SLICES matrices of sums.
enum {
  THREAD_M = 4,
  THREAD_N = 2,
  LANES_M = 4,
  LANES_N = 8,
  WARPS_M = 1,
  WARPS_N = 1,
  TILE_K = 32,
  SLICES = 4
};

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/thread_mma.h"
#include "chapters/14_split_k/members.h"

static __global__ void add_up_slice(const Stack stack) {
  __shared__ Tiles tiles;
  const Assignment mine = assignment_of_block(&stack.problem, coord2(TILE_M, TILE_N));
  const Gemm slice = member_of(&stack.problem, &stack.spacing, mine.member);
  if (slice.k <= 0) {
    return;
  }
  const Route route = plan_route(&slice, mine.origin);
  Sums sums = {{{0}}};
  for (int32_t k = 0; k < slice.k; k += TILE_K) {
    const Cargo cargo = fetch_tiles(&route, k, slice.k - k);
    deliver_tiles(&tiles, &cargo);
    __syncthreads();
    multiply_tiles(&sums, &tiles);
    __syncthreads();
  }
  store_sums(&slice, mine.origin, &sums);
}

static __global__ void finish(const Stack stack) {
  const Gemm *problem = &stack.problem;
  const uint32_t index = blockIdx.x * BLOCK_THREADS + threadIdx.x;
  if (index >= stack.spacing.d) {
    return;
  }
  int32_t sum = 0;
  for (int32_t slice = 0; slice < stack.spacing.count; ++slice) {
    sum = mad(1, ((const int32_t *)problem->workspace)[slice * stack.spacing.d + index], sum);
  }
  const Coord element = coord_from_index(index, coord2(problem->m, problem->n));
  const int32_t c =
      problem->beta != 0 ? ((const int32_t *)problem->c)[offset_of(element, problem->ldc)] : 0;
  store_sum(problem, element, mad((int32_t)problem->alpha, sum, mad((int32_t)problem->beta, c, 0)));
}

bool launch_part(const Gemm *problem) {
  const int32_t steps = (problem->k + TILE_K - 1) / TILE_K;
  const int32_t slice_k = (steps + SLICES - 1) / SLICES * TILE_K;
  const Spacing spacing = {SLICES, slice_k, 0, 0, (int64_t)problem->m * problem->n};
  const Stack whole = {*problem, spacing, {false}};
  Stack slices = whole;
  slices.problem.d = problem->workspace;
  slices.problem.ldc = problem->n;
  slices.problem.c = NULL;
  return launch_stacked(add_up_slice, block_count(&slices, coord2(TILE_M, TILE_N)), BLOCK_THREADS,
                        &slices) &&
         launch_stacked(finish, (spacing.d + BLOCK_THREADS - 1) / BLOCK_THREADS, BLOCK_THREADS,
                        &whole);
}
#endif

#ifdef PART_TASK
// A mixture of experts: each run of A's rows has a B of its own. A block is one warp.
enum { WARP_M = 16, WARP_N = 32, WARPS_M = 1, WARPS_N = 1, TILE_K = 64 };

#include "chapters/09_mma_sync/sum_layout.h"
#include "common/isa/mma_sync.h"

// This lane's share of eight rows, from `k` on. Past the edge, it repeats the last row.
DEVICE_INLINE ByteFragment load_share(const int8_t *matrix, Coord extent, int32_t leading,
                                      int32_t first_row, int32_t k) {
  const Coord place = coord2(min(first_row + lane_index() / 4, extent.at[ROW] - 1),
                             k + lane_index() % 4 * FRAGMENT_BYTES);
  return load_guarded(GLOBAL, 16, matrix + offset_of(place, leading),
                      extent.at[COL] - place.at[COL]);
}

// The tile at `origin` of an ordinary D = A·B, straight from global memory as in few_rows.cu.
DEVICE_INLINE void solve_tile(const Gemm *problem, Coord origin) {
  int32_t sums[TILE_N / 8][4] = {{0}};
  for (int32_t k = 0; k < problem->k; k += TILE_K) {
    ByteFragment a[TILE_M / 8];
    UNROLL
    for (int i = 0; i < TILE_M / 8; ++i) {
      a[i] = load_share(problem->a, coord2(problem->m, problem->k), problem->lda,
                        origin.at[ROW] + 8 * i, k);
    }
    UNROLL
    for (int i = 0; i < TILE_N / 8; ++i) {
      const ByteFragment b = load_share(problem->b, coord2(problem->n, problem->k), problem->ldb,
                                        origin.at[COL] + 8 * i, k);
      UNROLL
      for (int w = 0; w < FRAGMENT_WORDS; w += 2) {
        const uint32_t words[4] = {a[0].word[w], a[1].word[w], a[0].word[w + 1], a[1].word[w + 1]};
        mma_16x8x32(sums[i], words, &b.word[w]);
      }
    }
  }
  const Coord first = coord_add(origin, place_of_sum(0));
  UNROLL
  for (int i = 0; i < SLAB_SHARE; ++i) {
    store_sum(problem, coord_add(first, from_first_sum(i)), sums[i / 4][i % 4]);
  }
}

static __global__ void gemm(const Gemm problem) {
  const int32_t *starts = (const int32_t *)problem.c;
  const int32_t experts = problem.setting[0];
  // TODO: about 25 lines, with the functions that it calls.
}

bool launch_part(const Gemm *problem) {
  const int64_t blocks = 1; // TODO
  return launch_kernel(gemm, blocks, BLOCK_THREADS, 0, problem);
}
#endif
