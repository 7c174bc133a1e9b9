/** @file
 * Chapter 12: one thread loads, through the copy engine, and eight warps multiply.
 *
 *     make build/cpu/12_tma && build/cpu/12_tma
 */
#ifndef STAGES
#define STAGES 4
#endif
#define PRODUCER_WARPS 4 // a whole warpgroup, so that it can give up its registers

#include "chapters/11_wgmma/tile_order.h"
#include "chapters/12_tma/maps.h"
#include "chapters/12_tma/producer.h"
#include "common/isa/registers.h"

// [roles]
typedef struct {
  Ring ring;
  Outbox outboxes[MULTIPLYING_WARPS];
} SharedMemory;

DEVICE_INLINE void produce(const MappedGemm *mapped, SharedMemory *shared, Coord origin) {
  KEEP_ROLLED
  for (int32_t step = 0; step < step_count(&mapped->problem); ++step) {
    fill_stage(&shared->ring, (uint32_t)step, mapped, origin, step * TILE_K);
  }
}

DEVICE_INLINE void consume(const MappedGemm *mapped, SharedMemory *shared, Coord origin,
                           int32_t warp) {
  Consumer consumer = {.ring = &shared->ring, .warp = warp};
  Sums sums;
  wgmma_clear(sums.of_strip[0]);
  consume_rest(&consumer, &sums, step_count(&mapped->problem));

  const Coord corner = coord_add(origin, corner_of_warp((uint32_t)warp));
  store_slabs(store_path(&mapped->problem), mapped, &shared->outboxes[warp], corner, &sums, 0,
              STRIP_SLABS);
  finish_stores();
}
// [roles]

// [kernel]
static __global__ void __launch_bounds__(BLOCK_THREADS, 1)
    gemm(const __grid_constant__ MappedGemm mapped) {
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const Coord origin = tile_origin_down(&mapped.problem, coord2(TILE_M, TILE_N));
  const int32_t warp = warp_index();
  if (threadIdx.x == 0) {
    init_ring(&shared->ring, MULTIPLYING_WARPS);
  }
  __syncthreads(); // the only one

  if (warp >= MULTIPLYING_WARPS) {
    give_up_registers();
    if (threadIdx.x == MULTIPLYING_WARPS * WARP_THREADS) {
      produce(&mapped, shared, origin);
    }
  } else {
    claim_registers();
    consume(&mapped, shared, origin, warp);
  }
}
// [kernel]

static bool launch(const Gemm *problem) {
  const int64_t tiles = coord_count(tile_grid(problem, coord2(TILE_M, TILE_N)));
  MappedGemm mapped;
  return map_problem(&mapped, problem, TILE_N) &&
         launch_mapped(gemm, tiles, 1, BLOCK_THREADS, sizeof(SharedMemory), &mapped);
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
