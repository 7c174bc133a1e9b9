/** @file
 * Hopper's family for weights of four bits. Only wgmma's first operand can come from registers, so
 * A and B are always swapped: each warp unpacks 16 channels, and all share the tile of A.
 *
 * A narrow tile has too few warps to hide their waits. Its step is then several groups, each with
 * warps of its own.
 */
#pragma once

static_assert(SWAPPED && TILE_K % SCALE_BLOCK == 0, "a step is whole groups");

#define WGMMA_N TILE_M
enum { STACKED_ROWS = TILE_N };

#include "common/isa/small_copies.h"
#include "common/isa/wgmma_rs.h"
#include "common/launch.h"
#include "library/kernels/operand_maps.h"
#include "library/kernels/stacked_warps.h"

// [stage]
enum { BOXES = 2, BOX_K = SCALE_BLOCK / BOXES, BOX_WGMMAS = STRIP_WORDS / BOXES };
enum { STEP_GROUPS = TILE_K / SCALE_BLOCK, ALL_MMA_WARPS = STEP_GROUPS * MMA_WARPS };

/** One step along K. For each group, A takes two boxes, each as wide as the swizzle. */
typedef struct {
  alignas(1024) int8_t a[STEP_GROUPS * BOXES][TILE_M * BOX_ROW_BYTES];
  Int4Strip b[ALL_MMA_WARPS];
} Stage;
// [stage]

#include "library/kernels/ring.h"

enum { BLOCK_THREADS = (ALL_MMA_WARPS + PRODUCER_WARPS) * WARP_THREADS };

#include "library/kernels/epilogue/partial_tile.h"

typedef struct {
  union {
    Stage stages[STAGES];
    PartialTile partial[STEP_GROUPS];
  };
  StageBarriers barriers[STAGES];
} SharedMemory;
static_assert(FITS_AN_SM(SharedMemory), "too many stages");

typedef struct {
  OperandMaps a;
  Batch batch;
  OutputOp op;
  int32_t slices;
} Parameters;

/** Loads the tile's rows of A, for steps `first` up to `end`. */
static __device__ __forceinline__ void load_activations(RingPosition at, const Parameters *all,
                                                        Tile tile, int32_t first, int32_t end) {
  const Batch *batch = &all->batch;
  const int32_t rows = batch->spacing.group_rows ? TILE_M : min(tile.row_end - tile.row, TILE_M);
  const int32_t entry = batch->spacing.a > 0 ? tile.entry : 0;
#pragma unroll 1
  for (int32_t step = first; step < end; ++step, step_along(&at)) {
    acquire_stage(&at, STEP_GROUPS * BOXES * rows * BOX_ROW_BYTES);
#pragma unroll
    for (int box = 0; box < STEP_GROUPS * BOXES; ++box) {
      promise_unused(&at.stage->a[box][rows * BOX_ROW_BYTES],
                     (size_t)(TILE_M - rows) * BOX_ROW_BYTES);
      tma_load_entry(at.stage->a[box], rows == TILE_M ? &all->a.whole : &all->a.edge,
                     (BoxPlace){entry, tile.row, step * TILE_K + box * BOX_K}, &at.barriers->full);
    }
  }
}

// [weights]
/** The same for its weights: one run of bytes for each warpgroup. Past N or K, it repeats the last.
 */
static __device__ __forceinline__ void load_weights(RingPosition at, const Gemm *problem,
                                                    int32_t col, int32_t first, int32_t end) {
  const int32_t last = (problem->n - 1) / UNIT_CHANNELS * UNIT_CHANNELS;
#pragma unroll 1
  for (int32_t step = first; step < end; ++step, step_along(&at)) {
    acquire_stage(&at, sizeof at.stage->b);
#pragma unroll
    for (int warp = 0; warp < ALL_MMA_WARPS; warp += UNIT_STRIPS) {
      const int32_t channel = min(col + warp % MMA_WARPS * STRIP_CHANNELS, last);
      const int32_t group = min(step * STEP_GROUPS + warp / MMA_WARPS, group_count(problem->k) - 1);
      bulk_load(&at.stage->b[warp],
                (const Int4Strip *)problem->b + strip_number(channel, group, problem->k),
                UNIT_STRIPS * sizeof(Int4Strip), &at.barriers->full);
    }
  }
}
// [weights]

// [prefetch]
/** While the kernel before is ending, memory has little to do. This gives it our first weights. A
 * narrow tile asks for fewer: it starts so early that it would slow that kernel's own loads.
 */
static __device__ __forceinline__ void prefetch_weights(const Gemm *problem, int32_t col,
                                                        int32_t first, int32_t end) {
  const int32_t group = first * STEP_GROUPS;
  const int32_t steps = TILE_N == (int)UNIT_CHANNELS ? STAGES / 2 : STAGES;
  const int32_t groups =
      min(min(end, first + steps) * STEP_GROUPS, group_count(problem->k)) - group;
#pragma unroll
  for (int32_t channel = col; channel < col + TILE_N; channel += UNIT_CHANNELS) {
    if (channel < problem->n && groups > 0) {
      bulk_prefetch((const Int4Strip *)problem->b + strip_number(channel, group, problem->k),
                    groups * UNIT_STRIPS * (int32_t)sizeof(Int4Strip));
    }
  }
}
// [prefetch]

// [loop]
/** A long wgmma hides the unpacking for the next by itself, and leaves no registers for more. */
enum {
  BATCH = TILE_M * TILE_N <= 64 * 64                                             ? 4
          : TILE_M * TILE_N <= 128 * 128 && BLOCK_THREADS * BLOCKS_PER_SM <= 512 ? 2
                                                                                 : 1
};

/** Adds up so many steps. A warp unpacks for one batch of wgmmas while the last is multiplied. */
BULKY_INLINE void main_loop(Accumulators *accumulators, SharedMemory *shared, int32_t warp,
                            uint32_t steps) {
  uint32_t weights[2][BATCH][4];
  wgmma_clear(accumulators->at);
#pragma unroll 1
  for (uint32_t step = 0; step < steps; ++step) {
    const Stage *stage = &shared->stages[step % STAGES];
    mbarrier_wait(&shared->barriers[step % STAGES].full, step / STAGES);
    const Int4Strip *strip = &stage->b[warp];
    const Int4Terms terms = load_terms(strip);
    const ByteFragment words[BOXES] = {load_words(strip, 0), load_words(strip, 1)};
    const uint64_t a = wgmma_descriptor(stage->a[warp / MMA_WARPS * BOXES]);
#pragma unroll
    for (uint32_t first = 0; first < STRIP_WORDS; first += BATCH) {
      uint32_t(*spare)[4] = weights[first / BATCH % 2];
#pragma unroll
      for (uint32_t i = first; i < first + BATCH; ++i) {
        unpack(spare[i - first], words[i / BOX_WGMMAS].word[i % BOX_WGMMAS], terms);
      }
      wgmma_fence();
#pragma unroll
      for (uint32_t i = first; i < first + BATCH; ++i) {
        const uint32_t byte = i / BOX_WGMMAS * TILE_M * BOX_ROW_BYTES + i % BOX_WGMMAS * WGMMA_K;
        wgmma_from_registers(accumulators->at, spare[i - first], a + byte / 16);
      }
      wgmma_commit();
      wgmma_wait_for_older();       // which frees the last batch's registers, and its stage
      if (first == 0 && step > 0) { // every lane has read weights, so every lane arrives
        mbarrier_arrive(&shared->barriers[(step - 1) % STAGES].empty);
      }
    }
  }
  wgmma_wait_for_all(accumulators->at);
}
// [loop]

/** Lays the tile's sums out in `partial[0]`. The other groups' come by way of the rest. */
static __device__ __forceinline__ void lay_out_sums(PartialTile partial[STEP_GROUPS],
                                                    Accumulators *accumulators, int32_t warp) {
  const uint32_t own = threadIdx.x % (MMA_WARPS * WARP_THREADS);
  if (STEP_GROUPS > 1) {
#pragma unroll
    for (uint32_t i = 0; warp >= MMA_WARPS && warp < ALL_MMA_WARPS && i < TILE_SHARE; ++i) {
      ((float *)partial[warp / MMA_WARPS].at)[i * MMA_WARPS * WARP_THREADS + own] =
          accumulators->at[i];
    }
    __syncthreads();
  }
  if (warp < MMA_WARPS) {
#pragma unroll
    for (uint32_t i = TILE_SHARE; i < STEP_GROUPS * TILE_SHARE; ++i) {
      accumulators->at[i % TILE_SHARE] +=
          ((const float *)partial[i / TILE_SHARE]
               .at)[i % TILE_SHARE * MMA_WARPS * WARP_THREADS + own];
    }
    lay_out(partial, accumulators, warp);
  }
}

static __global__ void __launch_bounds__(BLOCK_THREADS, BLOCKS_PER_SM)
    gemm(const __grid_constant__ Parameters all) {
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const ClusterShape cluster = {1, 1, all.slices};
  const int32_t warp = warp_index();
  if (warp == 0) {
    init_ring(shared->barriers, ALL_MMA_WARPS * WARP_THREADS);
  }
  const int32_t slice = place_in_cluster(cluster).slice;
  const int32_t steps = (all.batch.problem.k + TILE_K - 1) / TILE_K;
  const int32_t first = first_step(steps, slice, cluster);
  const int32_t end = first_step(steps, slice + 1, cluster);
  const Tile tile = tile_of_block(&all.batch, cluster);
  if (tile.row_end == 0) {
    return;
  }
  const Gemm problem = problem_of_tile(&all.batch, tile);
  __syncthreads(); // the barriers exist

  const RingPosition start = {shared->stages, shared->barriers, 0, 0};
  Accumulators accumulators;
  if (warp < ALL_MMA_WARPS) {
    main_loop(&accumulators, shared, warp, (uint32_t)(end - first));
  } else if (elect_one()) {
    if (warp == ALL_MMA_WARPS) {
      prefetch_weights(&problem, tile.col, first, end);
    }
    grid_dependency_wait();
    if (warp == ALL_MMA_WARPS) {
      load_weights(start, &problem, tile.col, first, end);
    } else {
      load_activations(start, &all, tile, first, end);
    }
    launch_dependents();
  }
  grid_dependency_wait(); // for the epilogue's loads and stores
  __syncthreads();        // all have read the stages, so the sums may overwrite them
  lay_out_sums(shared->partial, &accumulators, warp);
  reduce_and_store(&problem, &all.op, coord2(tile.row, tile.col), shared->partial, cluster, NULL);
}

DEFINE_LAUNCHER(launch_gemm, Parameters)

static bool launch(const Batch *batch, ClusterShape cluster) {
  const LaunchConfig config = {most_work(batch, cluster) * cluster.slices, BLOCK_THREADS,
                               sizeof(SharedMemory), cluster.slices};
  const Operand a = operand_a(batch);
  Parameters all;
  all.batch = *batch;
  all.op = output_op(batch);
  all.slices = cluster.slices;
  return (a.k == 0 || map_operand(&all.a, &a, TILE_M, 1)) && launch_gemm(gemm, config, &all);
}

EXPORTED const KernelInstance KERNEL_NAME = {
    .launch = launch,
    TYPE_AND_TILE,
    .family = "sm90_int4",
    .multiplier = WGMMA_MULTIPLIER,
    .shared_bytes = sizeof(SharedMemory),
    .stages = STAGES,
    .split = SPLITS_IN_CLUSTER,
    .swapped = true,
};
