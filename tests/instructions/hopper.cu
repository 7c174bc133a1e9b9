#define WGMMA_N 256
#include "common/isa/wgmma_s8.h"

#include "common/isa/cluster.h"
#include "common/isa/cp_async_bulk.h"
#include "common/isa/proxy_fence.h"
#include "common/isa/wgmma_async.h"
#include "tests/instructions/trial.h"

enum { TILES_BYTES = 56 * 1024, BOX_BYTES = MAP_BOX_ROWS * BOX_ROW_BYTES, BOXES = 6 };

typedef struct {
  alignas(1024) int8_t box[BOXES][BOX_BYTES];
  Mbarrier full, empty;
} Boxes;

// Two warpgroups, different offsets along K, and once a stride that no chapter uses.
static __global__ void __launch_bounds__(256, 1) try_wgmma(const Gemm problem) {
  const int8_t *shared = random_shared(&problem, TILES_BYTES);
  proxy_fence();
  __syncthreads();
  const uint64_t a = wgmma_descriptor(&shared[(size_t)threadIdx.x / WARPGROUP_THREADS * 8192]);
  const uint64_t b = wgmma_descriptor(&shared[TILES_BYTES - WGMMA_N * 128]);
  const uint64_t stride_doubled = (uint64_t)64 << 32;
  int32_t d[WGMMA_SHARE];
  wgmma_clear(d);
  wgmma(d, a, b, true);
  wgmma(d, a + 2, b + 6, false);
  wgmma_commit();
  wgmma(d, a + stride_doubled + 6, b + 4, true);
  wgmma_commit();
  wgmma_wait_for_older();
  wgmma_wait_for_all(d);
#pragma unroll
  for (int i = 0; i < WGMMA_SHARE; ++i) {
    own_output(&problem, WGMMA_SHARE)[i] = d[i];
  }
}

// Boxes inside the matrix, over each edge, and wholly outside it, in two phases of one barrier.
static __global__ void try_tma_load(const __grid_constant__ MappedGemm mapped) {
  Boxes *shared = (Boxes *)dynamic_shared_memory();
  if (threadIdx.x == 0) {
    mbarrier_init(&shared->full, 1);
    mbarrier_publish();
    mbarrier_arrive_expecting(&shared->full, 4 * BOX_BYTES);
    tma_load(shared->box[0], &mapped.a, 3, 16, &shared->full);
    tma_load(shared->box[1], &mapped.a, 11, 128, &shared->full);
    tma_load(shared->box[2], &mapped.a, -5, -32, &shared->full);
    tma_load(shared->box[3], &mapped.a, 1000, 0, &shared->full);
    mbarrier_wait(&shared->full, UINT32_MAX); // phase −1, which does not wait
    mbarrier_wait(&shared->full, 0);
    tma_load(shared->box[4], &mapped.b, 0, 4, &shared->full); // before its bytes are expected
    mbarrier_arrive_expecting(&shared->full, 2 * BOX_BYTES);
    tma_load(shared->box[5], &mapped.b, 16, 32, &shared->full);
    mbarrier_wait(&shared->full, 1);
  }
  dump_shared(&mapped.problem, BOXES * BOX_BYTES);
}

static __global__ void try_tma_store(const __grid_constant__ MappedGemm mapped) {
  const Boxes *shared = (const Boxes *)random_shared(&mapped.problem, BOXES * BOX_BYTES);
  proxy_fence();
  __syncthreads();
  if (threadIdx.x == 0) {
    tma_store(&mapped.d, 1, 4, shared->box[0]);
    tma_store(&mapped.d, 18, 36, shared->box[1]);
    tma_store(&mapped.d, 0, 64, shared->box[2]);
    tma_store_wait(0);
  }
}

// Each block loads a box for both, once the other has said that it may.
static __global__ void try_cluster(const __grid_constant__ MappedGemm mapped) {
  Boxes *shared = (Boxes *)dynamic_shared_memory();
  const int32_t rank = (int32_t)blockIdx.x;
  if (threadIdx.x == 0) {
    mbarrier_init(&shared->full, 1);
    mbarrier_init(&shared->empty, 2 * WARP_THREADS);
    mbarrier_publish();
  }
  cluster_sync();
  mbarrier_arrive(&shared->empty);
  mbarrier_arrive_in(&shared->empty, 1 - rank);
  if (threadIdx.x == 0) {
    mbarrier_wait(&shared->empty, 0);
    mbarrier_arrive_expecting(&shared->full, 3 * BOX_BYTES);
    tma_multicast(shared->box[rank], &mapped.a, 7 * rank, 48 * rank, &shared->full, 2);
    tma_load(shared->box[2], &mapped.a, rank, 0, &shared->full);
  }
  mbarrier_wait(&shared->full, 0);
  dump_shared(&mapped.problem, 3 * BOX_BYTES);
  cluster_sync();
}

EXPORTED const Trial wgmma_trial = {.function = try_wgmma,
                                    .blocks = 1,
                                    .threads = 256,
                                    .shared_bytes = TILES_BYTES,
                                    .needs = SM_90A};
EXPORTED const Trial tma_load_trial = {NULL, try_tma_load, 1, 32, sizeof(Boxes), SM_90A};
EXPORTED const Trial tma_store_trial = {NULL, try_tma_store, 1, 32, sizeof(Boxes), SM_90A};
EXPORTED const Trial cluster_trial = {NULL, try_cluster, 2, 32, sizeof(Boxes), SM_90A};
