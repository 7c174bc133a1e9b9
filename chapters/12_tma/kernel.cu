/** @file
 * Chapter 12: one thread loads, through the TMA, and eight warps multiply.
 *
 *     make build/cpu/12_tma && build/cpu/12_tma
 */
#ifndef STAGES
#define STAGES 4
#endif
#ifndef TMA_STORES
#define TMA_STORES true // whether the TMA stores what it can
#endif

#include "chapters/11_wgmma/tile_order.h"
#include "chapters/12_tma/pipeline.h"
#include "chapters/12_tma/tma_epilogue.h"
#include "common/isa/registers.h"

// [shared]
// The producer has a whole warpgroup, so that it can give up its registers.
enum { BLOCK_THREADS = MMA_WARPS * WARP_THREADS + WARPGROUP_THREADS };

/** One step along K, swizzled. */
typedef struct {
  alignas(1024) int8_t a[TILE_M * TILE_K];
  alignas(1024) int8_t b[TILE_N * TILE_K];
} Stage;

typedef struct {
  Stage stages[STAGES];
  Pipeline pipeline;
  StoreBuffer buffers[MMA_WARPS];
} SharedMemory;

/** How many steps cover K. */
static __device__ __forceinline__ int32_t step_count(const Gemm *problem) {
  return (problem->k + TILE_K - 1) / TILE_K;
}
// [shared]

// [producer]
/** One thread, which keeps the ring full. */
static __device__ __forceinline__ void produce(const TmaGemm *tma, SharedMemory *shared,
                                               Coord origin) {
#pragma unroll 1
  for (int32_t step = 0; step < step_count(&tma->problem); ++step) {
    Mbarrier *full = producer_acquire(&shared->pipeline, (uint32_t)step, sizeof(Stage));
    Stage *stage = &shared->stages[(uint32_t)step % STAGES];
    tma_load(stage->a, &tma->a, origin.at[ROW], step * TILE_K, full);
    tma_load(stage->b, &tma->b, origin.at[COL], step * TILE_K, full);
  }
}
// [producer]

// [consumer]
/** One of eight warps. It multiplies each stage as it fills, and hands back the one before. */
static __device__ __forceinline__ void consume(const TmaGemm *tma, SharedMemory *shared,
                                               Coord origin, int32_t warp) {
  const uint32_t steps = (uint32_t)step_count(&tma->problem);
  Accumulators accumulators;
  wgmma_clear(accumulators.at[0]);

#pragma unroll 1
  for (uint32_t step = 0; step < steps; ++step) {
    consumer_wait(&shared->pipeline, step);
    const Stage *stage = &shared->stages[step % STAGES];
    start_multiplying(&accumulators, stage->a, stage->b, warp, step > 0);
    wgmma_wait_for_older();
    if (step > 0) {
      consumer_release(&shared->pipeline, step - 1);
    }
  }
  finish_multiplying(&accumulators);

  const StorePath path = TMA_STORES ? store_path(&tma->problem) : IN_SUBTILES;
  const Coord corner = coord_add(origin, corner_of_warp((uint32_t)warp));
  store_results(path, tma, &shared->buffers[warp], corner, &accumulators, 0, ROW_SUBTILES);
  finish_stores();
}
// [consumer]

// [kernel]
static __global__ void __launch_bounds__(BLOCK_THREADS, 1)
    gemm(const __grid_constant__ TmaGemm tma) {
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const Coord origin = tile_origin_down(&tma.problem, coord2(TILE_M, TILE_N));
  const int32_t warp = warp_index();
  if (threadIdx.x == 0) {
    init_pipeline(&shared->pipeline, MMA_WARPS);
  }
  __syncthreads(); // the only one

  if (warp >= MMA_WARPS) {
    give_up_registers();
    if (threadIdx.x == MMA_WARPS * WARP_THREADS) {
      produce(&tma, shared, origin);
    }
  } else {
    claim_registers();
    consume(&tma, shared, origin, warp);
  }
}
// [kernel]

static bool launch(const Gemm *problem) {
  const int64_t tiles = coord_count(tile_grid(problem, coord2(TILE_M, TILE_N)));
  TmaGemm tma;
  return encode_maps(&tma, problem, TILE_M, TILE_N,
                     store_path(problem) == IN_SUBTILES ? 0 : MMA_M) &&
         launch_with_tma(gemm, (LaunchConfig){tiles, BLOCK_THREADS, sizeof(SharedMemory), 1}, &tma);
}

EXPORTED const Kernel tma_kernel = {
    .launch = launch,
    .tile_m = TILE_M,
    .tile_n = TILE_N,
    .tile_k = TILE_K,
    .row_alignment = FRAGMENT_BYTES,
    .multiplier = MULTIPLY_WGMMA,
    .has_epilogue = true,
    .needs = SM_90A,
    .stages = STAGES,
};
