// Lab 10: the graded parts, solved in another way.
#include "common/lab/part.h"

#ifdef PART_BUG
// A ring that is kept quite full: a stage is refilled as soon as it has been multiplied.
// K is a multiple of TILE_K.
enum { WARP_M = 16, WARP_N = 32, WARPS_M = 2, WARPS_N = 1, TILE_K = 64, STAGES = 3 };
enum { SWIZZLE_ORDERS = TILE_K / 16 };

#include "chapters/09_mma_sync/accumulator_layout.h"
#include "chapters/09_mma_sync/mma_product.h"

#include "chapters/10_async_copy/loader.h"

static __device__ __forceinline__ void start_step(Tiles ring[STAGES], const TileIterator *iterator,
                                                  int32_t step, int32_t steps) {
  if (step < steps) {
    copy_tiles(&ring[step % STAGES], iterator, step * TILE_K);
  }
  cp_async_commit();
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles ring[STAGES];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  const int32_t steps = problem.k / TILE_K;
  Accumulators accumulators = {{{0}}};

  for (int32_t step = 0; step < STAGES - 1; ++step) {
    start_step(ring, &iterator, step, steps);
  }
  for (int32_t step = 0; step < steps; ++step) {
    cp_async_wait(STAGES - 2);
    __syncthreads();
    start_step(ring, &iterator, step + STAGES - 1, steps);
    for (int k = 0; k < TILE_K; k += MMA_K) {
      const WarpOperands operands = load_operands(LDMATRIX, &ring[step % STAGES], k);
      warp_mma(M16N8K32, &accumulators, &operands);
    }
  }
#pragma unroll
  for (int i = 0; i < WARP_N / 2; ++i) {
    store_sum(&problem, coord_add(coord_add(origin, warp_corner()), place_of_accumulator(i)),
              accumulators.at[0][i]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_TASK
// M is at most 16, and K is a multiple of 16. Each warp has a ring of its own.
enum { WARP_M = 16, WARP_N = 32, TILE_K = 128, WARPS = 2, STAGES = 4 };
enum { SWIZZLE_ORDERS = TILE_K / 16 };

#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"
#include "chapters/09_mma_sync/swizzled_layout.h"
#include "common/isa/cp_async.h"
#include "common/isa/ldmatrix.h"
#include "common/isa/mma_s8.h"

// One warp's step along K. Byte k of a row lies at tile_offset(row, k).
typedef struct {
  alignas(128) int8_t a[WARP_M * TILE_K];
  alignas(128) int8_t b[WARP_N * TILE_K];
} Tiles;

// A lane's four accumulators for each 8 columns.
typedef struct {
  int32_t at[WARP_N / 8][4];
} Accumulators;

static __device__ __forceinline__ void multiply_stage(Accumulators *accumulators,
                                                      const Tiles *tiles) {
  const uint32_t lane = threadIdx.x % WARP_THREADS;
#pragma unroll
  for (uint32_t k = 0; k < TILE_K; k += 32) {
    uint32_t a[4];
    ldmatrix_x4(a, &tiles->a[tile_offset(lane % 16, k + lane / 16 * 16)]);
#pragma unroll
    for (uint32_t col = 0; col < WARP_N; col += 16) {
      uint32_t b[4];
      ldmatrix_x4(b, &tiles->b[tile_offset(col + lane / 16 * 8 + lane % 8, k + lane / 8 % 2 * 16)]);
      mma_16x8x32(accumulators->at[col / 8], a, &b[0]);
      mma_16x8x32(accumulators->at[col / 8 + 1], a, &b[2]);
    }
  }
}

// Writes a warp's accumulators to D's columns from `first_col` on.
static __device__ __forceinline__ void store_accumulators(const Gemm *problem, int32_t first_col,
                                                          const Accumulators *accumulators) {
  const Coord first = coord2(lane_index() / 4, first_col + lane_index() % 4 * 2);
#pragma unroll
  for (int i = 0; i < WARP_N / 2; ++i) {
    store_sum(problem, coord_add(first, coord2(i / 2 % 2 * 8, i / 4 * 8 + i % 2)),
              accumulators->at[i / 4][i % 4]);
  }
}

// A and B are taken as one list of 48 rows. A row past its matrix's last repeats the last.
static __device__ __forceinline__ void fill(Tiles *tiles, const Gemm *problem, int32_t first_col,
                                            int32_t k) {
  const int32_t along = lane_index() % 8 * 16;
  for (int32_t i = lane_index() / 8; k < problem->k && i < WARP_M + WARP_N; i += 4) {
    const bool of_a = i < WARP_M;
    const int32_t row = of_a ? i : i - WARP_M;
    int8_t *to = (of_a ? tiles->a : tiles->b) + tile_offset((uint32_t)row, (uint32_t)along);
    const int8_t *from =
        of_a ? problem->a + (int64_t)min(row, problem->m - 1) * problem->lda
             : problem->b + (int64_t)min(first_col + row, problem->n - 1) * problem->ldb;
    if (k + along >= problem->k) {
      *(uint4 *)to = make_uint4(0, 0, 0, 0);
    } else {
      cp_async(to, from + k + along);
    }
  }
  cp_async_commit();
}

static __global__ void gemm(const Gemm problem) {
  const uint32_t warp = threadIdx.x / WARP_THREADS;
  Tiles *ring = (Tiles *)dynamic_shared_memory() + warp * STAGES;
  const int32_t first_col = (int32_t)(blockIdx.x * WARPS + warp) * WARP_N;
  Accumulators accumulators = {{{0}}};
  for (int32_t step = 1 - STAGES; step * TILE_K < problem.k; ++step) {
    const int32_t ahead = step + STAGES - 1;
    fill(&ring[ahead % STAGES], &problem, first_col, ahead * TILE_K);
    if (step >= 0) {
      cp_async_wait(STAGES - 1);
      __syncwarp();
      multiply_stage(&accumulators, &ring[step % STAGES]);
      __syncwarp();
    }
  }
  store_accumulators(&problem, first_col, &accumulators);
}

bool launch_part(const Gemm *problem) {
  const int32_t blocks = (problem->n + WARPS * WARP_N - 1) / (WARPS * WARP_N);
  return launch_kernel(gemm, blocks, WARPS * WARP_THREADS, sizeof(Tiles) * WARPS * STAGES, problem);
}
#endif
