/** @file
 * Chapter 14, for any card: the kernel of chapter 9, with a quarter of its tile, on a stack.
 *
 *     make build/cpu/14_split_k && build/cpu/14_split_k --m 100 --n 100 --k 3000
 */
enum { WARP_M = 32, WARP_N = 64, WARPS_M = 2, WARPS_N = 2, TILE_K = 128, RESIDENT_BLOCKS = 2 };

#include "chapters/09_mma_sync/register_mma.h"

#include "chapters/08_wmma/prefetch.h"
#include "chapters/14_split_k/members.h"

/** The tiles are finished with before the slabs are needed, so they share their memory. */
typedef union {
  Tiles tiles;
  Slabs slabs;
} SharedMemory;

// [kernel]
static __global__ void __launch_bounds__(BLOCK_THREADS, RESIDENT_BLOCKS) gemm(const Stack stack) {
  __shared__ SharedMemory shared;
  const Assignment mine = assignment_of_block(&stack.problem, coord2(TILE_M, TILE_N));
  const Gemm problem = member_of(&stack.problem, &stack.spacing, mine.member);
  Sums sums = {{{0}}};

  multiply_prefetched(&sums, &shared.tiles, &problem, mine.origin);
  epilogue(&problem, mine.origin, &sums, &shared.slabs);
}

static bool launch(const Stack *stack) {
  return launch_stacked(gemm, block_count(stack, coord2(TILE_M, TILE_N)), BLOCK_THREADS, stack);
}
// [kernel]

EXPORTED const Kernel small_mma_kernel = {
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = TILE_K,
    .multiplier = MULTIPLY_MMA,
    .needs = SM_75,
    .launch_stack = launch,
};
