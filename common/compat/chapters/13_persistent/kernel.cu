/** @file
 * Chapter 13: the blocks of chapter 12 stay, in pairs, and take one tile after another.
 *
 *     make build/cpu/13_persistent && build/cpu/13_persistent
 */
#include "chapters/13_persistent/settings.h"

#include "chapters/12_tma/maps.h"
#include "chapters/13_persistent/backlog.h"
#include "chapters/13_persistent/scheduler.h"
#include "common/isa/registers.h"

typedef struct {
  Ring ring;
  Outbox outboxes[MULTIPLYING_WARPS];
} SharedMemory;

// [produce]
/** One thread. It runs on into the next tile while the consumers finish this one. */
DEVICE_INLINE void produce(const MappedGemm *mapped, SharedMemory *shared) {
  const Gemm *problem = &mapped->problem;
  const int32_t steps = step_count(problem);
  uint32_t turn = 0;
  bool backward = false;
  for (uint32_t job = first_job(); is_job(problem, job); job = next_job(job)) {
    const Coord origin = job_origin(problem, job);
    KEEP_ROLLED
    for (int32_t step = 0; step < steps; ++step) {
      const int32_t k = (backward ? steps - 1 - step : step) * TILE_K;
      fill_stage(&shared->ring, turn++, mapped, origin, k);
    }
    backward = ZIGZAG && !backward;
  }
}
// [produce]

// [consume]
/** One of eight warps. Between stretches of this tile's K, it stores the last tile's slabs. */
DEVICE_INLINE void consume(StorePath path, const MappedGemm *mapped, SharedMemory *shared,
                           int32_t warp) {
  const Gemm *problem = &mapped->problem;
  const int32_t steps = step_count(problem);
  const int held = first_held(path);
  Outbox *outbox = &shared->outboxes[warp];
  Consumer consumer = {.ring = &shared->ring, .warp = warp};
  Sums sums;
  wgmma_clear(sums.of_strip[0]);
  Backlog backlog = {.owed = false};

  for (uint32_t job = first_job(); is_job(problem, job); job = next_job(job)) {
    UNROLL
    for (int slab = held; slab < STRIP_SLABS; ++slab) {
      consume_until(&consumer, &sums, steps * (slab - held + 1) / STRIP_SLABS);
      work_off(&backlog, slab, slab + 1, path, mapped, outbox);
    }
    const Coord corner = coord_add(job_origin(problem, job), corner_of_warp((uint32_t)warp));
    consume_rest(&consumer, &sums, steps);
    backlog = (Backlog){true, corner, sums};
    work_off(&backlog, 0, held, path, mapped, outbox); // what there is no room to hold
  }
  work_off(&backlog, held, STRIP_SLABS, path, mapped, outbox);
  finish_stores();
}
// [consume]

// [kernel]
static __global__ void __launch_bounds__(BLOCK_THREADS, 1)
    gemm(const __grid_constant__ MappedGemm mapped) {
  SharedMemory *shared = (SharedMemory *)dynamic_shared_memory();
  const int32_t warp = warp_index();
  if (threadIdx.x == 0) {
    init_ring(&shared->ring, CLUSTER_BLOCKS * MULTIPLYING_WARPS);
  }
  cluster_sync(); // every block's barriers exist before any is signalled

  if (warp >= MULTIPLYING_WARPS) {
    give_up_registers();
    if (threadIdx.x == MULTIPLYING_WARPS * WARP_THREADS) {
      produce(&mapped, shared);
    }
  } else {
    claim_registers();
    switch (store_path(&mapped.problem)) { // a copy for each path, with its own use of registers
    case IN_S32_BOXES:
      consume(IN_S32_BOXES, &mapped, shared, warp);
      break;
    case IN_S8_BOXES:
      consume(IN_S8_BOXES, &mapped, shared, warp);
      break;
    case IN_SLABS:
      consume(IN_SLABS, &mapped, shared, warp);
      break;
    }
  }
  cluster_sync(); // no block ends while another can still signal it
}

static bool launch(const Gemm *problem) {
  const int64_t blocks = cluster_count(problem) * CLUSTER_BLOCKS;
  MappedGemm mapped;
  return map_problem(&mapped, problem, B_PART) &&
         launch_mapped(gemm, blocks, CLUSTER_BLOCKS, BLOCK_THREADS, sizeof(SharedMemory), &mapped);
}
// [kernel]

EXPORTED const Kernel persistent_kernel = {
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
