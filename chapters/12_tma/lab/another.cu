// Lab 12: the graded parts, solved in another way.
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
    if (of_a) {
      mbarrier_arrive_expecting(full, sizeof *stage);
    }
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
    init_pipeline(&ring->pipeline, MMA_WARPS);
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

static __host__ __device__ __forceinline__ int32_t channel_count(const Gemm *problem) {
  return problem->k / problem->setting[TAPS];
}

// The taps are the inner loop, and each step is finished and handed back before the next begins.
static __global__ void __launch_bounds__(BLOCK_THREADS, 1)
    convolve(const __grid_constant__ TmaGemm tma) {
  Ring *ring = (Ring *)dynamic_shared_memory();
  const Coord origin = tile_origin(&tma.problem, coord2(TILE_M, TILE_N));
  const int32_t channels = channel_count(&tma.problem);
  const Coord steps = coord2((channels + TILE_K - 1) / TILE_K, tma.problem.setting[TAPS]);
  const uint32_t iterations = (uint32_t)coord_count(steps);
  const int32_t warp = warp_index();
  if (threadIdx.x == BLOCK_THREADS - 1) {
    init_pipeline(&ring->pipeline, MMA_WARPS);
  }
  __syncthreads();

  for (uint32_t iteration = 0; threadIdx.x == BLOCK_THREADS - 1 && iteration < iterations;
       ++iteration) {
    const Coord step = coord_mul(coord_from_index(iteration, steps), coord2(TILE_K, 1));
    const int32_t back = step.at[1] * tma.problem.setting[DILATION];
    Mbarrier *full = producer_acquire(&ring->pipeline, iteration, sizeof(Stage));
    Stage *stage = &ring->stages[iteration % STAGES];
    tma_load(stage->b, &tma.b, origin.at[COL], step.at[1] * channels + step.at[0], full);
    tma_load(stage->a, &tma.a, origin.at[ROW] - back, step.at[0], full);
  }
  if (warp < MMA_WARPS) {
    Accumulators accumulators;
    wgmma_clear(accumulators.at[0]);
    for (uint32_t iteration = 0; iteration < iterations; ++iteration) {
      consumer_wait(&ring->pipeline, iteration);
      const Stage *stage = &ring->stages[iteration % STAGES];
      start_multiplying(&accumulators, stage->a, stage->b, warp, true);
      finish_multiplying(&accumulators);
      consumer_release(&ring->pipeline, iteration);
    }
    store_accumulators(&tma.problem, origin, warp, &accumulators);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_boxed(convolve, sizeof(Ring), problem, channel_count(problem));
}
#endif
