/** @file
 * The family for Hopper's small and skinny problems: chapter 12's kernel, with a block for each
 * tile and slice of K.
 */
#pragma once

#include "common/isa/cluster.h"
#include "common/launch.h"
#include "library/kernels/hopper_product.h"

enum { BLOCK_THREADS = (MMA_WARPS + PRODUCER_WARPS + SCALE_WARPS) * WARP_THREADS };

#include "library/kernels/epilogue/partial_tile.h"
#include "library/kernels/epilogue/store_paths.h"

typedef struct {
  union {
    Stage stages[STAGES];
    PartialTile partial;
    StoreBuffer buffers[MMA_WARPS];
  };
  StageBarriers barriers[STAGES];
} SharedMemory;
static_assert(FITS_AN_SM(SharedMemory), "too many stages");

/** Has the TMA store a warp's rows. */
static __device__ __forceinline__ void store_boxes(StorePath path, const Parameters *all,
                                                   StoreBuffer *buffer, Tile tile, int32_t warp,
                                                   const Accumulators *accumulators,
                                                   const FusedInputs inputs[SUBTILES]) {
#pragma unroll
  for (int subtile = 0; subtile < SUBTILES; ++subtile) {
    store_subtile(path, &all->inputs, &all->d, buffer, tile, warp, accumulators, &inputs[subtile],
                  subtile);
  }
  finish_stores();
}

/** Boxes are quicker, where they can be used. Only a quantized layer has a copy of them for scales.
 */
static __device__ __forceinline__ bool goes_in_boxes(const Inputs *inputs, EpilogueKind kind) {
  return !SWAPPED && inputs->cluster.slices == 1 &&
         (kind == ALPHA_ONLY || (IS_LAYER && TILE_SHARE <= 80 && kind == SCALES));
}

/** What a quantized layer's epilogue will need, by either way. See LOADS_EARLY. */
typedef struct {
  FusedInputs boxes[SUBTILES];
  ShareTerms share;
} EarlyTerms;

static __device__ __forceinline__ void load_early(EarlyTerms *terms, const Inputs *inputs,
                                                  Tile tile, int32_t warp) {
#ifndef __NVCC__
  memset(terms, 0, sizeof *terms); // gcc cannot see that a plain epilogue never reads them
#endif
  if (IS_LAYER && goes_in_boxes(inputs, kind_of_epilogue(&inputs->batch))) {
    grid_dependency_wait();
#pragma unroll
    for (int i = 0; i < SUBTILES; ++i) {
      terms->boxes[i] = inputs_of_subtile((StorePath){SCALES, NARROW_BYTES}, inputs, tile, warp, i);
    }
  } else if (LOADS_EARLY) {
    terms->share = early_share_terms(&inputs->batch, &inputs->op, tile, inputs->cluster);
  }
}

static __device__ __forceinline__ void epilogue(const Parameters *all, SharedMemory *shared,
                                                Tile tile, int32_t warp,
                                                const Accumulators *accumulators,
                                                const EarlyTerms *terms) {
  const Inputs *inputs = &all->inputs;
  const Gemm problem = problem_of_tile(&inputs->batch, tile);
  const EpilogueKind kind = kind_of_epilogue(&inputs->batch);
  StoreBuffer *buffer = &shared->buffers[min(warp, MMA_WARPS - 1)];
  if (!goes_in_boxes(inputs, kind)) {
    if (warp < MMA_WARPS) {
      lay_out(&shared->partial, accumulators, warp);
    }
    reduce_and_store(&problem, &inputs->op, coord2(tile.row, tile.col), &shared->partial,
                     inputs->cluster, LOADS_EARLY ? &terms->share : NULL);
  } else if (warp < MMA_WARPS && kind == SCALES) {
    store_boxes((StorePath){SCALES, NARROW_BYTES}, all, buffer, tile, warp, accumulators,
                terms->boxes);
  } else if (warp < MMA_WARPS && (IS_LAYER || is_narrow(&problem))) {
    store_boxes((StorePath){ALPHA_ONLY, NARROW_BYTES}, all, buffer, tile, warp, accumulators,
                terms->boxes);
  } else if (warp < MMA_WARPS) {
    store_boxes((StorePath){ALPHA_ONLY, 4}, all, buffer, tile, warp, accumulators, terms->boxes);
  }
}

// [kernel]
static __global__ void __launch_bounds__(BLOCK_THREADS, BLOCKS_PER_SM)
    gemm(const __grid_constant__ Parameters all) {
  const Inputs *inputs = &all.inputs;
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const ClusterShape cluster = inputs->cluster;
  const int32_t warp = warp_index();
  if (warp == 0) {
    init_ring(shared->barriers, release_count(cluster));
  }
  const int32_t slice = place_in_cluster(cluster).slice;
  const int32_t first = first_step(step_count(inputs), slice, cluster);
  const int32_t end = first_step(step_count(inputs), slice + 1, cluster);
  const Tile tile = tile_of_block(&inputs->batch, cluster);
  if (tile.row_end == 0) {
    return;
  }
  cluster_sync(); // every block's barriers exist before any is signalled

  const RingPosition start = {shared->stages, shared->barriers, 0, 0};
  Accumulators accumulators;
  EarlyTerms terms;
  if (warp < MMA_WARPS) {
    Consumer me = new_consumer(inputs, start, warp, slice);
    me.idle = is_idle(inputs, tile, warp);
    clear_accumulators(&accumulators);
    load_early(&terms, inputs, tile, warp);
    consume_until(&me, &accumulators, end - first);
    finish_tile(&me, &accumulators);
  } else if (SCALE_WARPS > 0 && warp == MMA_WARPS + PRODUCER_WARPS) {
    RingPosition at = start;
    grid_dependency_wait();
    load_scales(&at, &inputs->batch, tile, end - first, first * TILE_K, TILE_K);
  } else if (elect_one()) {
    const Part part = part_of(warp > MMA_WARPS, inputs, cluster, tile);
    RingPosition at = start;
    grid_dependency_wait();
    if (inputs->sparse) {
      launch_dependents();
    }
    load_steps(&at, &part, end - first, first * TILE_K, TILE_K);
    launch_dependents();
    if (layer_blocks(cluster) > 1) {
      await_last_releases(at, STAGES);
    }
  }
  if (warp >= MMA_WARPS) {
    load_early(&terms, inputs, tile, warp);
  }
  grid_dependency_wait(); // for the epilogue's loads and stores
  __syncthreads();        // all have read the stages, so the sums may overwrite them
  epilogue(&all, shared, tile, warp, &accumulators, &terms);
}
// [kernel]

DEFINE_LAUNCHER(launch_gemm, Parameters)

static bool launch(const Batch *batch, ClusterShape cluster) {
  Parameters all;
  const int32_t blocks = cluster_blocks(cluster);
  const LaunchConfig config = {most_work(batch, cluster) * blocks, BLOCK_THREADS,
                               sizeof(SharedMemory), blocks};
  all.inputs.sparse = config.blocks <= resident_blocks();
  return prepare_parameters(&all, batch, cluster) && launch_gemm(gemm, config, &all);
}

EXPORTED const KernelInstance KERNEL_NAME = {
    .launch = launch,
    TYPE_AND_TILE,
    .family = "sm90",
    HOPPER_TRAITS,
    .split = SPLITS_IN_CLUSTER,
    .swapped = SWAPPED,
};
