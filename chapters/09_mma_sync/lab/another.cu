// Lab 09: the graded parts, solved in another way.
#include "common/lab/part.h"

#ifdef PART_BUG
// No shared memory at all: each lane loads its own words of the operands from global memory.
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"
#include "common/isa/mma_s8.h"

enum { TILE_M = 16, TILE_N = 8, TILE_K = 32 };

// Four bytes of a row, from `k` on. Past the last row it repeats the last; past K it is zeros.
static __device__ __forceinline__ uint32_t word_at(const int8_t *matrix, Coord extent,
                                                   int32_t leading, int32_t row, int32_t k) {
  const int8_t *from = matrix + offset_of(coord2(min(row, extent.at[ROW] - 1), k), leading);
  return load_guarded(GLOBAL, 4, from, min(extent.at[COL] - k, 4)).word[0];
}

static __global__ void gemm(const Gemm problem) {
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Coord thread = coord_from_index(threadIdx.x, coord2(8, 4));
  int32_t accumulators[4] = {0};
  for (int32_t k = 4 * thread.at[COL]; k < problem.k + 4 * thread.at[COL]; k += TILE_K) {
    uint32_t a[4];
    uint32_t b[2];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const int32_t row = origin.at[ROW] + 2 * thread.at[ROW] + i % 2; // where they will be stored
      a[i] = word_at(problem.a, coord2(problem.m, problem.k), problem.lda, row, k + i / 2 * 16);
    }
#pragma unroll
    for (int i = 0; i < 2; ++i) {
      const int32_t col = origin.at[COL] + thread.at[ROW];
      b[i] = word_at(problem.b, coord2(problem.n, problem.k), problem.ldb, col, k + i * 16);
    }
    mma_16x8x32(accumulators, a, b);
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const Coord place = coord_add(coord_mul(thread, coord2(2, 2)), coord2(i / 2, i % 2));
    store_sum(&problem, coord_add(origin, place), accumulators[i]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), WARP_THREADS, problem);
}
#endif

#ifdef PART_TASK
// Stores of 16 bytes, straight from the accumulators.
enum { WARP_M = 32, WARP_N = 32, WARPS_M = 2, WARPS_N = 2, TILE_K = 128 };
enum { SWIZZLE_ORDERS = TILE_K / 16 };

#include "chapters/06_epilogue/output_vector.h"
#include "chapters/09_mma_sync/accumulator_layout.h"
#include "chapters/09_mma_sync/mma_product.h"

// Writes four neighbours of a row of D, from `first` on, but not those past its edge.
static __device__ __forceinline__ void store_four(const Gemm *problem, Coord first,
                                                  IntFragment four) {
  if (coord_inside(first, coord2(problem->m, problem->n))) {
    const OutputVector vector = vector_at(problem, first, problem->ldc);
    store_guarded(GLOBAL, 16, (int8_t *)problem->d + 4 * vector.offset,
                  (ByteFragment){.ints = four}, 4 * vector.count);
  }
}

// The tiles are the chapter's, and ldmatrix picks the columns. So that each eight lie in different
// banks, the last two lanes of a row get their pairs in the other order.
static __device__ __forceinline__ void multiply_picked(Accumulators *accumulators,
                                                       const Tiles *tiles, int k) {
  const uint32_t lane = threadIdx.x % WARP_THREADS;
  const uint32_t owner = lane % 8 / 2;
  const uint32_t picked = 4 * owner + 2 * (lane / 16 ^ owner / 2) + lane % 2;
  WarpOperands operands;
#pragma unroll
  for (int i = 0; i < 2; ++i) {
    const Coord corner = coord_add(warp_corner(), coord_fill(2, 16 * i));
    load_operand(LDMATRIX, operands.a[i], &tiles->a[corner.at[ROW] * ROW_BYTES], DOWN_FIRST, k);
    ldmatrix_x4(
        &operands.b[4 * i],
        &tiles->b[tile_offset((uint32_t)corner.at[COL] + picked, (uint32_t)k + lane / 8 % 2 * 16)]);
  }
  warp_mma(M16N8K32, accumulators, &operands);
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  Accumulators accumulators = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    __syncthreads();
    store_tiles(&tiles, &staged);
    __syncthreads();
    for (int i = 0; i < TILE_K; i += MMA_K) {
      multiply_picked(&accumulators, &tiles, i);
    }
  }
  const Coord first =
      coord_add(coord_add(origin, warp_corner()), coord2(lane_index() / 4, lane_index() % 4 * 4));
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    const int32_t *s = &accumulators.at[i / 4][i / 2 % 2 * 8 + i % 2 * 2];
    const IntFragment straight = {{s[0], s[1], s[4], s[5]}};
    const IntFragment crossed = {{s[4], s[5], s[0], s[1]}};
    store_four(&problem, coord_add(first, coord2(i / 4 * 16 + i % 2 * 8, i / 2 % 2 * 16)),
               lane_index() % 4 < 2 ? straight : crossed);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
