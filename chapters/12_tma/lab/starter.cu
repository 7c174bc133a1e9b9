// Lab 12. The assignment is chapters/12_tma/lab/assignment.md.
//
//     build/lab check 12
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

// What all three parts share. Eight warps multiply, and four more are there to load.
#define PRODUCER_WARPS 4

#include "chapters/11_wgmma/warpgroup_mma.h"
#include "common/isa/registers.h"
#include "common/isa/tma.h"

// Writes a warp's sums to D as they are.
DEVICE_INLINE void store_sums(const Gemm *problem, Coord origin, int32_t warp, const Sums *sums) {
  const Coord corner = coord_add(origin, corner_of_warp((uint32_t)warp));
  UNROLL
  for (int i = 0; i < WARP_N / 2; ++i) {
    store_sum(problem, coord_add(corner, place_of_sum(i)), sums->of_strip[0][i]);
  }
}

// Launches a block for each tile of D. A has `a_cols` bytes in each row.
static bool launch_boxed(MappedFunction kernel, size_t shared_bytes, const Gemm *problem,
                         int32_t a_cols) {
  const BoxedMatrix a = {problem->a, problem->lda, 1, problem->m, a_cols, TILE_M};
  const BoxedMatrix b = {problem->b, problem->ldb, 1, problem->n, problem->k, TILE_N};
  const int64_t tiles = coord_count(tile_grid(problem, coord2(TILE_M, TILE_N)));
  MappedGemm mapped;
  mapped.problem = *problem;
  return encode_tensor_map(&mapped.a, a) && encode_tensor_map(&mapped.b, b) &&
         launch_mapped(kernel, tiles, 1, BLOCK_THREADS, shared_bytes, &mapped);
}

#ifdef PART_WARM_UP
// Chapter 12's ring, without ring.h.
enum { STAGES = 3 };

typedef struct {
  alignas(1024) int8_t a[STAGES][TILE_M * TILE_K];
  alignas(1024) int8_t b[STAGES][TILE_N * TILE_K];
  Mbarrier full[STAGES], empty[STAGES];
} Ring;

// One thread runs this, for each step in turn.
DEVICE_INLINE void produce(Ring *ring, const MappedGemm *mapped, Coord origin, uint32_t step) {
  // TODO: wait for the stage to be empty, announce its bytes, and start both loads.
}

// Every lane of the eight multiplying warps runs this.
DEVICE_INLINE void consume(Ring *ring, Sums *sums, int32_t warp, uint32_t step) {
  // TODO: wait for the stage to be full, multiply it, finish, and hand it back.
}

static __global__ void __launch_bounds__(BLOCK_THREADS, 1)
    gemm(const __grid_constant__ MappedGemm mapped) {
  Ring *ring = (Ring *)dynamic_shared_memory();
  const Coord origin = tile_origin(&mapped.problem, coord2(TILE_M, TILE_N));
  const uint32_t steps = (uint32_t)(mapped.problem.k + TILE_K - 1) / TILE_K;
  const int32_t warp = warp_index();
  if (threadIdx.x == 0) {
    for (int stage = 0; stage < STAGES; ++stage) {
      mbarrier_init(&ring->full[stage], 1);
      mbarrier_init(&ring->empty[stage], MULTIPLYING_WARPS);
    }
    mbarrier_publish();
  }
  __syncthreads();

  if (warp < MULTIPLYING_WARPS) {
    Sums sums;
    wgmma_clear(sums.of_strip[0]);
    for (uint32_t step = 0; step < steps; ++step) {
      consume(ring, &sums, warp, step);
    }
    store_sums(&mapped.problem, origin, warp, &sums);
  } else if (threadIdx.x == MULTIPLYING_WARPS * WARP_THREADS) {
    for (uint32_t step = 0; step < steps; ++step) {
      produce(ring, &mapped, origin, step);
    }
  }
}

bool launch_part(const Gemm *problem) {
  return launch_boxed(gemm, sizeof(Ring), problem, problem->k);
}
#endif

#ifdef PART_BUG
// Two producers: one warp loads A, and another B.
enum { STAGES = 2 };

#include "chapters/12_tma/producer.h"

DEVICE_INLINE void produce(Ring *ring, const MappedGemm *mapped, Coord origin, bool of_a) {
  for (uint32_t turn = 0; turn < (uint32_t)step_count(&mapped->problem); ++turn) {
    Stage *stage = &ring->stages[turn % STAGES];
    Mbarrier *full = &ring->full[turn % STAGES];
    mbarrier_wait(&ring->empty[turn % STAGES], turn / STAGES - 1);
    mbarrier_arrive_expecting(full, of_a ? sizeof stage->a : sizeof stage->b);
    if (of_a) {
      tma_load(stage->a, &mapped->a, origin.at[ROW], (int32_t)turn * TILE_K, full);
    } else {
      tma_load(stage->b, &mapped->b, origin.at[COL], (int32_t)turn * TILE_K, full);
    }
  }
}

static __global__ void __launch_bounds__(BLOCK_THREADS, 1)
    gemm(const __grid_constant__ MappedGemm mapped) {
  Ring *ring = (Ring *)dynamic_shared_memory();
  const Coord origin = tile_origin(&mapped.problem, coord2(TILE_M, TILE_N));
  const int32_t warp = warp_index();
  if (threadIdx.x == 0) {
    init_ring(ring, MULTIPLYING_WARPS);
  }
  __syncthreads();

  if (warp < MULTIPLYING_WARPS) {
    Consumer consumer = {.ring = ring, .warp = warp};
    Sums sums;
    wgmma_clear(sums.of_strip[0]);
    consume_rest(&consumer, &sums, step_count(&mapped.problem));
    store_sums(&mapped.problem, origin, warp, &sums);
  } else if (warp < MULTIPLYING_WARPS + 2 && lane_index() == 0) {
    produce(ring, &mapped, origin, warp == MULTIPLYING_WARPS);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_boxed(gemm, sizeof(Ring), problem, problem->k);
}
#endif

#ifdef PART_TASK
// A convolution along time: row t of D is made from row t of A, and from some rows before it.
enum { TAPS, DILATION }; // problem.setting[TAPS], and so on
enum { STAGES = 4 };

#include "chapters/12_tma/producer.h"

HOST_DEVICE_INLINE int32_t channel_count(const Gemm *problem) {
  return problem->k / problem->setting[TAPS];
}

static __global__ void __launch_bounds__(BLOCK_THREADS, 1)
    convolve(const __grid_constant__ MappedGemm mapped) {
  // TODO: about 40 lines, with the functions that it calls.
}

bool launch_part(const Gemm *problem) {
  return launch_boxed(convolve, sizeof(Ring), problem, channel_count(problem));
}
#endif
