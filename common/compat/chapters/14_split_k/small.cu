/** @file
 * Chapter 14, for Hopper: the kernel of chapter 12, with a quarter of its tile, on a stack.
 *
 * A tensor map has two dimensions, so the members of A must be whole rows apart, and so must B's.
 */
#ifndef WARPGROUPS
#define WARPGROUPS 1
#define STAGES 8
#endif
#define WGMMA_N 128
#define PRODUCER_WARPS 1

#include "chapters/12_tma/producer.h"
#include "chapters/14_split_k/members.h"
#include "common/isa/registers.h"

typedef struct {
  Ring ring;
  Slabs slabs;
} SharedMemory;

/** How far down the maps of A and B a member begins. */
HOST_DEVICE_INLINE Coord rows_before(const Gemm *first, const Spacing *spacing, int32_t member) {
  const Coord apart =
      coord2((int32_t)(spacing->a / first->lda), (int32_t)(spacing->b / first->ldb));
  return coord_mul(apart, coord_fill(2, member));
}

// [kernel]
static __global__ void __launch_bounds__(BLOCK_THREADS, 1)
    gemm(const __grid_constant__ MappedGemm mapped) {
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const Assignment mine = assignment_of_block(&mapped.problem, coord2(TILE_M, TILE_N));
  const Gemm problem = member_of(&mapped.problem, &mapped.spacing, mine.member);
  const int32_t steps = step_count(&problem);
  const int32_t warp = warp_index();
  if (threadIdx.x == 0) {
    init_ring(&shared->ring, MULTIPLYING_WARPS);
  }
  __syncthreads();

  if (warp < MULTIPLYING_WARPS) {
    Consumer consumer = {.ring = &shared->ring, .warp = warp};
    Sums sums;
    wgmma_clear(sums.of_strip[0]);
    consume_rest(&consumer, &sums, steps);
    epilogue(&problem, mine.origin, &sums, &shared->slabs);
  } else if (lane_index() == 0 && steps > 0) {
    const Coord rows = coord_add(mine.origin, rows_before(&problem, &mapped.spacing, mine.member));
    const int32_t first_k = mine.member * mapped.spacing.slice_k;
    KEEP_ROLLED
    for (int32_t step = 0; step < steps; ++step) {
      fill_stage(&shared->ring, (uint32_t)step, &mapped, rows, first_k + step * TILE_K);
    }
  }
}
// [kernel]

/** Each map covers all of the members. */
static bool map_stack(MappedGemm *mapped, const Stack *stack) {
  const Gemm *first = &stack->problem;
  const Coord last = rows_before(first, &stack->spacing, stack->spacing.count - 1);
  const BoxedMatrix a = {first->a, first->lda, 1, last.at[ROW] + first->m, first->k, TILE_M};
  const BoxedMatrix b = {first->b, first->ldb, 1, last.at[COL] + first->n, first->k, TILE_N};
  return encode_tensor_map(&mapped->a, a) && encode_tensor_map(&mapped->b, b);
}

static bool launch(const Stack *stack) {
  MappedGemm mapped;
  mapped.problem = stack->problem;
  mapped.spacing = stack->spacing;
  return (stack->problem.k == 0 || map_stack(&mapped, stack)) &&
         launch_mapped(gemm, block_count(stack, coord2(TILE_M, TILE_N)), 1, BLOCK_THREADS,
                       sizeof(SharedMemory), &mapped);
}

EXPORTED const Kernel small_kernel = {
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = TILE_K,
    .multiplier = MULTIPLY_WGMMA,
    .needs = SM_90A,
    .stages = STAGES,
    .launch_stack = launch,
};
