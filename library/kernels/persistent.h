/** @file
 * The kernel of both persistent families. Define UNALIGNED_ROWS first.
 */
#pragma once

#include "common/launch.h"
#include "library/kernel_table.h"
#include "library/kernels/warpgroup_product.h"

enum { GROUP_ROWS = 16 / CLUSTER_BLOCKS, ZIGZAG = true };

#include "chapters/13_persistent/tile_scheduler.h"
#include "library/kernels/epilogue/store_paths.h"

static_assert(TILE_M == 2 * WGMMA_M && BLOCKS_PER_SM == 1,
              "setmaxnreg shares an SM's registers among three warpgroups");

enum { BLOCK_THREADS = MMA_WARPS * WARP_THREADS + WARPGROUP_THREADS };

typedef struct {
  Ring ring;
  StoreBuffer buffers[MMA_WARPS];
} SharedMemory;

typedef struct {
  TensorMap a, b, d;
  Gemm problem;
} Parameters;

/** One thread. It runs on into the next tile while the consumers finish this one. */
static __device__ __forceinline__ void produce(const Parameters *all, Ring *ring) {
  const int32_t steps = step_count(&all->problem);
  uint32_t iteration = 0;
  bool backward = false;
  for (uint32_t work = first_work(); is_work(&all->problem, work); work = next_work(work)) {
    const Coord origin = work_origin(&all->problem, work);
#pragma unroll 1
    for (int32_t step = 0; step < steps; ++step) {
      const int32_t k = (backward ? steps - 1 - step : step) * TILE_K;
      load_stage(ring, iteration++, &all->a, &all->b, origin, k);
    }
    backward = !backward;
  }
  if (CLUSTER_BLOCKS > 1) {
    producer_tail(&ring->pipeline, iteration);
  }
}

/** What a warp has yet to store of its last tile. */
typedef struct {
  bool pending;
  Coord corner;
  Accumulators accumulators;
} DeferredEpilogue;

/** Stores its subtiles from `first` up to `end`. */
BULKY_INLINE void store_deferred(const DeferredEpilogue *last, int first, int end, StorePath path,
                                 const Parameters *all, StoreBuffer *buffer) {
  if (last->pending) {
    store_results(path, &all->problem, &all->d, buffer, last->corner, &last->accumulators, first,
                  end);
  }
}

/** One of eight warps. Between stretches of this tile's K, it stores the last tile's subtiles. */
static __device__ __forceinline__ void consume(StorePath path, const Parameters *all,
                                               SharedMemory *shared, int32_t warp) {
  const Gemm *problem = &all->problem;
  const int32_t steps = step_count(problem);
  const int first = first_deferred(path);
  StoreBuffer *buffer = &shared->buffers[warp];
  Consumer me = {.ring = &shared->ring, .warp = warp};
  Accumulators accumulators;
  wgmma_clear(accumulators.at[0]);
  DeferredEpilogue last = {.pending = false};

  for (uint32_t work = first_work(); is_work(problem, work); work = next_work(work)) {
#pragma unroll
    for (int subtile = first; subtile < ROW_SUBTILES; ++subtile) {
      consume_until(&me, &accumulators, steps * (subtile - first + 1) / ROW_SUBTILES);
      store_deferred(&last, subtile, subtile + 1, path, all, buffer);
    }
    const Coord corner = coord_add(work_origin(problem, work), corner_of_warp((uint32_t)warp));
    consume_rest(&me, &accumulators, steps);
    last = (DeferredEpilogue){true, corner, accumulators};
    store_deferred(&last, 0, first, path, all, buffer);
  }
  store_deferred(&last, first, ROW_SUBTILES, path, all, buffer);
  finish_stores();
}

static __global__ void __launch_bounds__(BLOCK_THREADS, 1)
    gemm(const __grid_constant__ Parameters all) {
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const int32_t warp = warp_index();
  if (threadIdx.x == 0) {
    init_pipeline(&shared->ring.pipeline, CLUSTER_BLOCKS * MMA_WARPS);
  }
  cluster_sync(); // every block's barriers exist before any is signalled

  if (warp >= MMA_WARPS) {
    give_up_registers();
    if (threadIdx.x == MMA_WARPS * WARP_THREADS) {
      produce(&all, &shared->ring);
    }
    return;
  }
  claim_registers();
  const StorePath path = store_path(&all.problem);
  if (UNALIGNED_ROWS) { // a copy for each path, with its own use of registers
    consume(IN_UNALIGNED_ROWS, &all, shared, warp);
  } else if (path == IN_NATIVE_BOXES) {
    consume(IN_NATIVE_BOXES, &all, shared, warp);
  } else if (path == IN_NARROW_BOXES) {
    consume(IN_NARROW_BOXES, &all, shared, warp);
  } else {
    consume(IN_SUBTILES, &all, shared, warp);
  }
}

/** With K = 0 there is no A or B to map. */
static bool encode_maps(Parameters *all) {
  const Gemm *p = &all->problem;
  const int32_t size = out_bytes(p->out_type);
  const BoxedMatrix d = {p->d, (int64_t)p->ldc * size, size, p->m, p->n, MMA_M};
  return (p->k == 0 || (map_operand(&all->a, p->a, A_BITS, p->m, p->k, p->lda, TILE_M) &&
                        map_operand(&all->b, p->b, B_BITS, p->n, p->k, p->ldb, B_PART))) &&
         (store_path(p) == IN_SUBTILES || encode_tensor_map(&all->d, d));
}

DEFINE_LAUNCHER(launch_gemm, Parameters)

static bool launch(const Batch *batch) {
  Parameters all;
  all.problem = batch->problem;
  const LaunchConfig config = {fewest_clusters(&all.problem) * CLUSTER_BLOCKS, BLOCK_THREADS,
                               sizeof(SharedMemory), CLUSTER_BLOCKS};
  return encode_maps(&all) && launch_gemm(gemm, config, &all);
}

EXPORTED const KernelInstance KERNEL_NAME = {
    .launch = launch,
    TYPE_AND_TILE,
    .family = UNALIGNED_ROWS ? "sm90_unaligned" : "sm90_persistent",
    .multiplier = WGMMA_MULTIPLIER,
    .shared_bytes = sizeof(SharedMemory),
    .cluster_blocks = CLUSTER_BLOCKS,
    .unaligned_rows = UNALIGNED_ROWS,
};
