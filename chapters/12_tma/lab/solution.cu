// Lab 12. The assignment is chapters/12_tma/lab/assignment.md.
//
//     build/lab check 12
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

// What all three parts share. Eight warps multiply, and four more are there to load.
#include "chapters/11_wgmma/warpgroup_product.h"
#include "chapters/12_tma/tma_gemm.h"
#include "common/isa/cp_async_bulk.h"
#include "common/isa/registers.h"

enum { BLOCK_THREADS = MMA_WARPS * WARP_THREADS + WARPGROUP_THREADS };

// One step along K, swizzled.
typedef struct {
  alignas(1024) int8_t a[TILE_M * TILE_K];
  alignas(1024) int8_t b[TILE_N * TILE_K];
} Stage;

// How many steps cover K.
static __device__ __forceinline__ int32_t step_count(const Gemm *problem) {
  return (problem->k + TILE_K - 1) / TILE_K;
}

// Writes a warp's accumulators to D as they are.
static __device__ __forceinline__ void store_accumulators(const Gemm *problem, Coord origin,
                                                          int32_t warp,
                                                          const Accumulators *accumulators) {
  const Coord corner = coord_add(origin, corner_of_warp((uint32_t)warp));
#pragma unroll
  for (int i = 0; i < WARP_N / 2; ++i) {
    store_sum(problem, coord_add(corner, place_of_accumulator(i)), accumulators->at[0][i]);
  }
}

// Launches a block for each tile of D. A has `a_cols` bytes in each row.
static bool launch_boxed(void (*kernel)(TmaGemm), size_t shared_bytes, const Gemm *problem,
                         int32_t a_cols) {
  const BoxedMatrix a = {problem->a, problem->lda, 1, problem->m, a_cols, TILE_M};
  const BoxedMatrix b = {problem->b, problem->ldb, 1, problem->n, problem->k, TILE_N};
  const int64_t tiles = coord_count(tile_grid(problem, coord2(TILE_M, TILE_N)));
  TmaGemm tma;
  tma.problem = *problem;
  return encode_tensor_map(&tma.a, a) && encode_tensor_map(&tma.b, b) &&
         launch_with_tma(kernel, (LaunchConfig){tiles, BLOCK_THREADS, shared_bytes, 1}, &tma);
}

#ifdef PART_WARM_UP
// Chapter 12's ring, without pipeline.h.
enum { STAGES = 3 };

typedef struct {
  Stage stages[STAGES];
  Mbarrier full[STAGES], empty[STAGES];
} Ring;

// One thread runs this, for each step in turn.
static __device__ __forceinline__ void produce(Ring *ring, const TmaGemm *tma, Coord origin,
                                               uint32_t step) {
#ifdef STARTER
  // TODO: wait for the stage to be empty, announce its bytes, and start both loads.
#else
  const uint32_t stage = step % STAGES;
  Mbarrier *full = &ring->full[stage];
  mbarrier_wait(&ring->empty[stage], step / STAGES - 1);
  mbarrier_arrive_expecting(full, sizeof(Stage));
  tma_load(ring->stages[stage].a, &tma->a, origin.at[ROW], (int32_t)step * TILE_K, full);
  tma_load(ring->stages[stage].b, &tma->b, origin.at[COL], (int32_t)step * TILE_K, full);
#endif
}

// Every lane of the eight multiplying warps runs this.
static __device__ __forceinline__ void consume(Ring *ring, Accumulators *accumulators, int32_t warp,
                                               uint32_t step) {
#ifdef STARTER
  // TODO: wait for the stage to be full, multiply it, finish, and hand it back.
#else
  const uint32_t stage = step % STAGES;
  mbarrier_wait(&ring->full[stage], step / STAGES);
  start_multiplying(accumulators, ring->stages[stage].a, ring->stages[stage].b, warp, true);
  finish_multiplying(accumulators);
  if (lane_index() == 0) {
    mbarrier_arrive(&ring->empty[stage]);
  }
#endif
}

static __global__ void __launch_bounds__(BLOCK_THREADS, 1)
    gemm(const __grid_constant__ TmaGemm tma) {
  Ring *ring = (Ring *)dynamic_shared_memory();
  const Coord origin = tile_origin(&tma.problem, coord2(TILE_M, TILE_N));
  const uint32_t steps = (uint32_t)step_count(&tma.problem);
  const int32_t warp = warp_index();
  if (threadIdx.x == 0) {
    for (int stage = 0; stage < STAGES; ++stage) {
      mbarrier_init(&ring->full[stage], 1);
      mbarrier_init(&ring->empty[stage], MMA_WARPS);
    }
    mbarrier_publish();
  }
  __syncthreads();

  if (warp < MMA_WARPS) {
    Accumulators accumulators;
    wgmma_clear(accumulators.at[0]);
    for (uint32_t step = 0; step < steps; ++step) {
      consume(ring, &accumulators, warp, step);
    }
    store_accumulators(&tma.problem, origin, warp, &accumulators);
  } else if (threadIdx.x == MMA_WARPS * WARP_THREADS) {
    for (uint32_t step = 0; step < steps; ++step) {
      produce(ring, &tma, origin, step);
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

#include "chapters/12_tma/pipeline.h"

typedef struct {
  Stage stages[STAGES];
  Pipeline pipeline;
} Ring;

// One of eight warps multiplies so many steps, as in the chapter, and stores the result.
static __device__ __forceinline__ void consume(Ring *ring, const Gemm *problem, Coord origin,
                                               int32_t warp, int32_t steps) {
  Accumulators accumulators;
  wgmma_clear(accumulators.at[0]);
#pragma unroll 1
  for (uint32_t step = 0; step < (uint32_t)steps; ++step) {
    consumer_wait(&ring->pipeline, step);
    const Stage *stage = &ring->stages[step % STAGES];
    start_multiplying(&accumulators, stage->a, stage->b, warp, step > 0);
    wgmma_wait_for_older();
    if (step > 0) {
      consumer_release(&ring->pipeline, step - 1);
    }
  }
  finish_multiplying(&accumulators);
  store_accumulators(problem, origin, warp, &accumulators);
}

static __device__ __forceinline__ void produce(Ring *ring, const TmaGemm *tma, Coord origin,
                                               bool of_a) {
  for (uint32_t iteration = 0; iteration < (uint32_t)step_count(&tma->problem); ++iteration) {
    Stage *stage = &ring->stages[iteration % STAGES];
    Mbarrier *full = &ring->pipeline.full[iteration % STAGES];
    mbarrier_wait(&ring->pipeline.empty[iteration % STAGES], iteration / STAGES - 1);
    mbarrier_arrive_expecting(full, of_a ? sizeof stage->a : sizeof stage->b);
    if (of_a) {
      tma_load(stage->a, &tma->a, origin.at[ROW], (int32_t)iteration * TILE_K, full);
    } else {
      tma_load(stage->b, &tma->b, origin.at[COL], (int32_t)iteration * TILE_K, full);
    }
  }
}

static __global__ void __launch_bounds__(BLOCK_THREADS, 1)
    gemm(const __grid_constant__ TmaGemm tma) {
  Ring *ring = (Ring *)dynamic_shared_memory();
  const Coord origin = tile_origin(&tma.problem, coord2(TILE_M, TILE_N));
  const int32_t warp = warp_index();
  if (threadIdx.x == 0) {
#ifdef STARTER
    init_pipeline(&ring->pipeline, MMA_WARPS);
#else
    for (int stage = 0; stage < STAGES; ++stage) {
      mbarrier_init(&ring->pipeline.full[stage], 2); // one arrival from each producer
      mbarrier_init(&ring->pipeline.empty[stage], MMA_WARPS);
    }
    mbarrier_publish();
#endif
  }
  __syncthreads();

  if (warp < MMA_WARPS) {
    consume(ring, &tma.problem, origin, warp, step_count(&tma.problem));
  } else if (warp < MMA_WARPS + 2 && lane_index() == 0) {
    produce(ring, &tma, origin, warp == MMA_WARPS);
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

#include "chapters/12_tma/pipeline.h"

typedef struct {
  Stage stages[STAGES];
  Pipeline pipeline;
} Ring;

// One of eight warps multiplies so many steps, as in the chapter, and stores the result.
static __device__ __forceinline__ void consume(Ring *ring, const Gemm *problem, Coord origin,
                                               int32_t warp, int32_t steps) {
  Accumulators accumulators;
  wgmma_clear(accumulators.at[0]);
#pragma unroll 1
  for (uint32_t step = 0; step < (uint32_t)steps; ++step) {
    consumer_wait(&ring->pipeline, step);
    const Stage *stage = &ring->stages[step % STAGES];
    start_multiplying(&accumulators, stage->a, stage->b, warp, step > 0);
    wgmma_wait_for_older();
    if (step > 0) {
      consumer_release(&ring->pipeline, step - 1);
    }
  }
  finish_multiplying(&accumulators);
  store_accumulators(problem, origin, warp, &accumulators);
}

static __host__ __device__ __forceinline__ int32_t channel_count(const Gemm *problem) {
  return problem->k / problem->setting[TAPS];
}

#ifndef STARTER
static __device__ __forceinline__ int32_t steps_in_tap(const Gemm *problem) {
  return (channel_count(problem) + TILE_K - 1) / TILE_K;
}

// The TMA gives zeros above A's first row, and right of its last channel. So a box of B may run on
// into the next tap: those bytes meet zeros.
static __device__ __forceinline__ void produce(Ring *ring, const TmaGemm *tma, Coord origin) {
  const Gemm *problem = &tma->problem;
  uint32_t iteration = 0;
  for (int32_t tap = 0; tap < problem->setting[TAPS]; ++tap) {
    const int32_t row = origin.at[ROW] - tap * problem->setting[DILATION];
    for (int32_t channel = 0; channel < channel_count(problem); channel += TILE_K, ++iteration) {
      Mbarrier *full = producer_acquire(&ring->pipeline, iteration, sizeof(Stage));
      Stage *stage = &ring->stages[iteration % STAGES];
      tma_load(stage->a, &tma->a, row, channel, full);
      tma_load(stage->b, &tma->b, origin.at[COL], tap * channel_count(problem) + channel, full);
    }
  }
}

#endif
static __global__ void __launch_bounds__(BLOCK_THREADS, 1)
    convolve(const __grid_constant__ TmaGemm tma) {
#ifdef STARTER
  // TODO: about 40 lines, with the functions that it calls.
#else
  Ring *ring = (Ring *)dynamic_shared_memory();
  const Gemm *problem = &tma.problem;
  const Coord origin = tile_origin(problem, coord2(TILE_M, TILE_N));
  const int32_t warp = warp_index();
  if (threadIdx.x == 0) {
    init_pipeline(&ring->pipeline, MMA_WARPS);
  }
  __syncthreads();

  if (warp < MMA_WARPS) {
    consume(ring, problem, origin, warp, problem->setting[TAPS] * steps_in_tap(problem));
  } else if (threadIdx.x == MMA_WARPS * WARP_THREADS) {
    produce(ring, &tma, origin);
  }
#endif
}

bool launch_part(const Gemm *problem) {
  return launch_boxed(convolve, sizeof(Ring), problem, channel_count(problem));
}
#endif
