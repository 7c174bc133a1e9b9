/** @file
 * The family for Hopper's smaller tiles: chapter 12's kernel, with a block for each tile of a
 * batch.
 *
 * A tensor map has two dimensions, so the entries of A must be whole rows apart, and so must B's.
 */
#pragma once

#include "common/launch.h"
#include "library/kernel_table.h"
#include "library/kernels/warpgroup_product.h"

#include "library/kernels/epilogue/mma_subtiles.h"

static_assert(CLUSTER_BLOCKS == 1, "this family has no clusters");

enum { BLOCK_THREADS = (MMA_WARPS + 1) * WARP_THREADS /**< The last warp is the producer. */ };

typedef struct {
  Ring ring;
  Subtiles subtiles;
} SharedMemory;

typedef struct {
  TensorMap a, b; ///< Each covers all of the entries.
  Gemm problem;
  Spacing spacing;
} Parameters;

/** How far down the maps of A and B an entry begins. */
static __host__ __device__ __forceinline__ Coord rows_before(const Gemm *first,
                                                             const Spacing *spacing,
                                                             int32_t entry) {
  const Coord apart =
      coord2((int32_t)(spacing->a / first->lda), (int32_t)(spacing->b / first->ldb));
  return coord_mul(apart, coord_fill(2, entry));
}

// [kernel]
static __global__ void __launch_bounds__(BLOCK_THREADS, BLOCKS_PER_SM)
    gemm(const __grid_constant__ Parameters all) {
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const Coord tile = coord2(TILE_M, TILE_N);
  const Assignment mine = assignment_of_block(tile_grid(&all.problem, tile), tile);
  const Gemm problem = entry_of(&all.problem, &all.spacing, mine.entry, A_BITS, B_BITS);
  const int32_t steps = step_count(&problem);
  const int32_t warp = warp_index();
  if (threadIdx.x == 0) {
    init_pipeline(&shared->ring.pipeline, MMA_WARPS);
  }
  __syncthreads();

  if (warp < MMA_WARPS) {
    Consumer me = {.ring = &shared->ring, .warp = warp};
    Accumulators accumulators;
    wgmma_clear(accumulators.at[0]);
    consume_rest(&me, &accumulators, steps);
    epilogue(&problem, mine.origin, &accumulators, &shared->subtiles);
  } else if (lane_index() == 0 && steps > 0) {
    const Coord rows = coord_add(mine.origin, rows_before(&problem, &all.spacing, mine.entry));
    const int32_t first_k = mine.entry * all.spacing.slice_k;
#pragma unroll 1
    for (int32_t step = 0; step < steps; ++step) {
      load_stage(&shared->ring, (uint32_t)step, &all.a, &all.b, rows, first_k + step * TILE_K);
    }
  }
}
// [kernel]

static bool encode_maps(Parameters *all) {
  const Gemm *first = &all->problem;
  const Coord last = rows_before(first, &all->spacing, all->spacing.count - 1);
  const Coord rows = coord_add(last, coord2(first->m, first->n));
  return map_operand(&all->a, first->a, A_BITS, rows.at[ROW], first->k, first->lda, TILE_M) &&
         map_operand(&all->b, first->b, B_BITS, rows.at[COL], first->k, first->ldb, TILE_N);
}

DEFINE_LAUNCHER(launch_gemm, Parameters)

static bool launch(const Batch *batch) {
  Parameters all;
  all.problem = batch->problem;
  all.spacing = batch->spacing;
  const int64_t blocks = block_count(batch, coord2(TILE_M, TILE_N));
  return (all.problem.k == 0 || encode_maps(&all)) &&
         launch_gemm(gemm, (LaunchConfig){blocks, BLOCK_THREADS, sizeof(SharedMemory), 1}, &all);
}

EXPORTED const KernelInstance KERNEL_NAME = {
    .launch = launch,
    TYPE_AND_TILE,
    .family = "sm90",
    .multiplier = WGMMA_MULTIPLIER,
    .shared_bytes = sizeof(SharedMemory),
    .cluster_blocks = 1,
    .takes_batch = true,
};
