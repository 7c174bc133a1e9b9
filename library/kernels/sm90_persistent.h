/** @file
 * The family for Hopper's large problems: chapter 13's kernel, for any type and width, on a batch.
 *
 * Only the producers schedule. One leaves each tile in shared memory, where the consumers find it
 * once the tile's first stage is full.
 */
#pragma once

#include "common/isa/cluster.h"
#include "common/launch.h"
#include "library/kernels/hopper_product.h"

#include "library/kernels/epilogue/store_paths.h"
#include "library/kernels/epilogue/unaligned_rows.h"

static_assert(TILE_M == 2 * WGMMA_M && BLOCKS_PER_SM == 1 && !SWAPPED,
              "setmaxnreg shares an SM's registers among three warpgroups");

enum { BLOCK_THREADS = MMA_WARPS * WARP_THREADS + WARPGROUP_THREADS, TILE_SLOTS = 16 };
/** From here on, PDL saves under 1% of a kernel, and blocks that start early can cost it 5%. */
enum { LONG_K_STEPS = 96 };
static_assert(TILE_SLOTS >= STAGES + 2, "the producer can be a tile ahead for each stage");

typedef struct {
  Stage stages[STAGES];
  StoreBuffer buffers[MMA_WARPS];
  StageBarriers barriers[STAGES];
  Tile tiles[TILE_SLOTS];
} SharedMemory;
static_assert(FITS_AN_SM(SharedMemory), "too many stages");

/** This block's tile number `count`. The clusters take the work tiles in rotation. */
static __device__ __forceinline__ Tile next_tile(GroupCursor *cursor, const Inputs *inputs,
                                                 uint32_t count) {
  const ClusterShape cluster = {inputs->cluster.down, inputs->cluster.across, 1};
  const uint32_t block = blockIdx.x + count * gridDim.x;
  return find_tile(cursor, &inputs->batch, cluster, per_block(block, layer_blocks(cluster)));
}

// [produce]
/** One thread for A, one for B, and perhaps a warp for the scales. They run on into the next tile
 * while the consumers finish.
 */
BULKY_INLINE void produce(bool of_b, bool of_scales, const Inputs *inputs, SharedMemory *shared,
                          GroupCursor cursor, Tile tile) {
  const ClusterShape cluster = {inputs->cluster.down, inputs->cluster.across, 1};
  const int32_t steps = step_count(inputs);
  RingPosition at = {shared->stages, shared->barriers, 0, 0};
#pragma unroll 1
  for (uint32_t count = 0;; tile = next_tile(&cursor, inputs, ++count)) {
    if (!of_b && !of_scales) {
      shared->tiles[count % TILE_SLOTS] = tile;
    }
    if (tile.row_end == 0) {
      break;
    }
    const Part part = part_of(of_b, inputs, cluster, tile);
    // As in chapter 13, to begin with what is still in L2. A group's next tile has another B.
    const bool backward = count % 2 == 1 && !inputs->batch.spacing.group_rows;
    if (count == 0 && steps > 0 && !of_scales) {
      prefetch_first_step(&part, of_b ? tile.row < TILE_M * cluster.down
                                      : tile.col < TILE_N * cluster.across);
    }
    grid_dependency_wait(); // as late as can be. After the first, it takes no time
    const int32_t k = backward ? (steps - 1) * TILE_K : 0;
    if (of_scales) {
      load_scales(&at, &inputs->batch, tile, steps, k, backward ? -TILE_K : TILE_K);
    } else {
      load_steps(&at, &part, steps, k, backward ? -TILE_K : TILE_K);
    }
    if (steps == 0) {
      acquire_stage(&at, 0);
      step_along(&at);
    }
  }
  if (steps < LONG_K_STEPS) {
    launch_dependents();
  }
  acquire_stage(&at, 0); // a stage that holds nothing announces the end
  step_along(&at);
  await_last_releases(at, STAGES - 1);
}
// [produce]

/** The first of a warp's subtiles that can wait in registers, to be stored under the next tile.
 *
 * A thread has 240 registers, and the more that a path does, the more it needs for itself.
 */
static __device__ __forceinline__ int first_deferred(StorePath path) {
  if (path.kind == UNALIGNED) {
    return SUBTILES;
  }
  const int most = path.kind == ALPHA_ONLY ? 208 : 192; // for accumulators, of both tiles
  const int room = most + (is_all_tma(path) ? 16 : 0) - TILE_SHARE - PARTIAL_SHARE;
  return (max(TILE_SHARE - max(room, 0), 0) + 2 * SQUARE_SHARE - 1) / (2 * SQUARE_SHARE);
}

/** The step after which a warp stores subtile `number` of `count` that it has deferred. The two
 * warpgroups take turns, so that one keeps the tensor cores busy while the other stores.
 */
static __device__ __forceinline__ int32_t end_of_stretch(int32_t steps, int number, int count,
                                                         int32_t warp) {
  const uint32_t turn = (uint32_t)(2 * number + 1 + warp / WARPGROUP_WARPS);
  return (int32_t)(((uint32_t)steps * turn + 2 * (uint32_t)count) / (2 * (uint32_t)count + 1));
}

/** All that a warp needs to store its results. */
typedef struct {
  StorePath path;
  const Parameters *all;
  StoreBuffer *buffer;
  int32_t warp;
} Storer;

/** Starts to load the inputs of a tile's subtiles `first` up to `end`, ... */
BULKY_INLINE void load_inputs(FusedInputs inputs[SUBTILES], const Storer *with, const Tile *slot,
                              int first, int end) {
  const Tile tile = *slot;
#pragma unroll
  for (int i = first; i < end; ++i) {
    inputs[i] = inputs_of_subtile(with->path, &with->all->inputs, tile, with->warp, i);
  }
}

/** ... and stores them. */
BULKY_INLINE void store(const Storer *with, const Tile *slot, const Accumulators *accumulators,
                        const FusedInputs inputs[SUBTILES], int first, int end) {
  const Tile tile = *slot;
  if (with->path.kind == UNALIGNED && first < end) {
    const Gemm problem = problem_of_tile(&with->all->inputs.batch, tile);
    store_unaligned(&problem, &with->all->inputs.op, with->buffer,
                    coord2(tile.row + with->warp * BOX_ROWS, tile.col), accumulators);
    return;
  }
#pragma unroll
  for (int i = first; i < end; ++i) {
    store_subtile(with->path, &with->all->inputs, &with->all->d, with->buffer, tile, with->warp,
                  accumulators, &inputs[i], i);
  }
}

/** Stores one subtile. Registers have no addresses, so there is a copy of this for each. */
BULKY_INLINE void store_deferred(const Storer *with, const Tile *slot, const Accumulators *deferred,
                                 const FusedInputs *inputs, int subtile) {
  const Tile tile = *slot;
#pragma unroll
  for (int i = first_deferred(with->path); i < SUBTILES; ++i) {
    if (i == subtile) {
      store_subtile(with->path, &with->all->inputs, &with->all->d, with->buffer, tile, with->warp,
                    deferred, inputs, i);
    }
  }
}

// [in_step]
/** Whether every tile must take as long as a full one. Blocks that have tiles of one group share
 * its B through L2, but only while they keep in step. A block that has had a half-empty tile would
 * run ahead, and B would come from memory twice.
 */
static __device__ __forceinline__ bool keeps_in_step(const Batch *batch) {
  return batch->spacing.group_rows && batch->problem.m / TILE_M > batch->spacing.count;
}
// [in_step]

/** Waits for the first stage of tile number `count`, and says whether there is such a tile. */
static __device__ __forceinline__ bool await_tile(Consumer *me, const SharedMemory *shared,
                                                  uint32_t count) {
  mbarrier_wait(&me->at.barriers->full, me->at.lap);
  const Tile tile = shared->tiles[count % TILE_SLOTS];
  me->idle = is_idle(me->inputs, tile, me->warp) && !keeps_in_step(&me->inputs->batch);
  return warp_uniform(tile.row_end) > 0;
}

// [consume]
/** One of eight warps. Between stretches of this tile's K, it stores the last tile's subtiles. */
BULKY_INLINE void consume(StorePath path, const Parameters *all, SharedMemory *shared,
                          int32_t warp) {
  const int32_t steps = step_count(&all->inputs);
  const int first = first_deferred(path);
  const Storer with = {path, all, &shared->buffers[warp], warp};
  Consumer me =
      new_consumer(&all->inputs, (RingPosition){shared->stages, shared->barriers, 0, 0}, warp, 0);
  FusedInputs inputs[SUBTILES];
  Accumulators accumulators;
  Accumulators deferred = {{0}};
  clear_accumulators(&accumulators);

  bool more = await_tile(&me, shared, 0);
  for (uint32_t count = 0; more; ++count) {
    const Tile *last = &shared->tiles[(count - 1) % TILE_SLOTS];
    const Tile *tile = &shared->tiles[count % TILE_SLOTS];
#pragma unroll 1 // or nvcc would compile a main loop for each subtile
    for (int i = first; count > 0 && i < SUBTILES; ++i) {
      const FusedInputs own = inputs_of_subtile(path, &all->inputs, *last, warp, i);
      consume_until(&me, &accumulators, end_of_stretch(steps, i - first, SUBTILES - first, warp));
      store_deferred(&with, last, &deferred, &own, i);
    }
    consume_until(&me, &accumulators, steps);
    load_inputs(inputs, &with, tile, 0, first); // while the last step is multiplied
    finish_tile(&me, &accumulators);
    if (steps == 0) {
      skip_stage(&me); // a tile still has one, which holds nothing
    }
    store(&with, tile, &accumulators, inputs, 0, first);
    more = await_tile(&me, shared, count + 1);
    if (!more) {
      load_inputs(inputs, &with, tile, first, SUBTILES);
      store(&with, tile, &accumulators, inputs, first, SUBTILES);
      break;
    }
    deferred = accumulators;
    if (PARTIAL_SHARE > 0) { // other main loops begin by overwriting them
      clear_accumulators(&accumulators);
    }
  }
  finish_stores();
}
// [consume]

static __global__ void __launch_bounds__(BLOCK_THREADS, 1)
    gemm(const __grid_constant__ Parameters all) {
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const Batch *batch = &all.inputs.batch;
  const int32_t warp = warp_index();
  if (warp >= MMA_WARPS) {
    GroupCursor cursor = {0, 0, 0};
    const Tile first = next_tile(&cursor, &all.inputs, 0); // while the barriers are made
    cluster_sync();
    give_up_registers();
    if (SCALE_WARPS > 0 && warp == MMA_WARPS + PRODUCER_WARPS) {
      produce(false, true, &all.inputs, shared, cursor, first);
    } else if (warp < MMA_WARPS + PRODUCER_WARPS && elect_one()) {
      produce(warp > MMA_WARPS, false, &all.inputs, shared, cursor, first);
    }
    return;
  }
  if (warp == 0) {
    init_ring(shared->barriers, release_count(all.inputs.cluster));
  }
  cluster_sync(); // every block's barriers exist before any is signalled
  claim_registers();
  grid_dependency_wait();
  const EpilogueKind kind = kind_of_epilogue(batch);
  const int size = IS_LAYER || is_narrow(&batch->problem) ? NARROW_BYTES : 4;
  if (kind == UNALIGNED) { // a copy for each path, with its own use of registers
    consume((StorePath){UNALIGNED, 4}, &all, shared, warp);
  } else if (kind == ALPHA_ONLY && size == 4) {
    consume((StorePath){ALPHA_ONLY, 4}, &all, shared, warp);
  } else if (kind == ALPHA_ONLY) {
    consume((StorePath){ALPHA_ONLY, NARROW_BYTES}, &all, shared, warp);
  } else if (kind == SCALES && size == 4) {
    consume((StorePath){SCALES, 4}, &all, shared, warp);
  } else if (kind == SCALES) {
    consume((StorePath){SCALES, NARROW_BYTES}, &all, shared, warp);
  } else if (IS_LAYER && is_gated(&batch->problem)) {
    consume((StorePath){WHOLE_LAYER, GATED_BYTES}, &all, shared, warp);
  } else if (IS_LAYER) {
    consume((StorePath){WHOLE_LAYER, NARROW_BYTES}, &all, shared, warp);
  } else if (size == 4) {
    consume((StorePath){SCALES_AND_C, 4}, &all, shared, warp);
  } else {
    consume((StorePath){SCALES_AND_C, NARROW_BYTES}, &all, shared, warp);
  }
}

/** The fewest clusters that need no more waves than all that the GPU can run at once. */
static int64_t cluster_count(const Batch *batch, ClusterShape cluster) {
  const int64_t work = most_work(batch, cluster);
  const int64_t resident = max(resident_blocks() / cluster_blocks(cluster), 1);
  const int64_t waves = (work + resident - 1) / resident;
  return batch->spacing.group_rows ? min(work, resident) : (work + waves - 1) / waves;
}

DEFINE_LAUNCHER(launch_gemm, Parameters)

static bool launch(const Batch *batch, ClusterShape cluster) {
  Parameters all;
  const int32_t blocks = cluster_blocks(cluster);
  const LaunchConfig config = {cluster_count(batch, cluster) * blocks, BLOCK_THREADS,
                               sizeof(SharedMemory), blocks};
  return prepare_parameters(&all, batch, cluster) && launch_gemm(gemm, config, &all);
}

EXPORTED const KernelInstance KERNEL_NAME = {
    .launch = launch,
    TYPE_AND_TILE,
    .family = "sm90_persistent",
    HOPPER_TRAITS,
    .persistent = true,
};
