// Lab 08. The assignment is chapters/08_wmma/lab/assignment.md.
//
//     build/lab check 08
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// One warp multiplies a tile of 32 × 32, in chapter 8's layout.
enum { WARP_M = 32, WARP_N = 32, WARPS_M = 1, WARPS_N = 1, TILE_K = 32 };
enum { SQUARE_PADDING = 32 };

#include "chapters/08_wmma/blocked_layout.h"
#include "chapters/08_wmma/shared_tiles.h"
#include "common/isa/wmma.h"

// Adds the products of the squares at `k`, loading each only once. tile_offset() finds a square.
static __device__ __forceinline__ void outer_product(int32_t accumulators[2][2][WMMA_SHARE],
                                                     const Tiles *tiles, uint32_t k) {
#ifdef STARTER
  // TODO
#else
  const WmmaOperand left = wmma_load_b(&tiles->b[tile_offset(0, k)], WMMA_SIZE);
  const WmmaOperand right = wmma_load_b(&tiles->b[tile_offset(WMMA_SIZE, k)], WMMA_SIZE);
#pragma unroll
  for (uint32_t mma_row = 0; mma_row < 2; ++mma_row) {
    const WmmaOperand a = wmma_load_a(&tiles->a[tile_offset(mma_row * WMMA_SIZE, k)], WMMA_SIZE);
    wmma_mma(accumulators[mma_row][0], a, left);
    wmma_mma(accumulators[mma_row][1], a, right);
  }
#endif
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  alignas(32) __shared__ int32_t subtile[TILE_M][TILE_N];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  int32_t accumulators[2][2][WMMA_SHARE] = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    store_tiles(&tiles, &staged);
    __syncwarp();
    outer_product(accumulators, &tiles, 0);
    outer_product(accumulators, &tiles, WMMA_SIZE);
    __syncwarp();
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    wmma_store(&subtile[i / 2 * WMMA_SIZE][i % 2 * WMMA_SIZE], TILE_N, accumulators[i / 2][i % 2]);
  }
  __syncwarp();
  for (int row = 0; row < TILE_M; ++row) {
    store_sum(&problem, coord_add(origin, coord2(row, lane_index())), subtile[row][lane_index()]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_BUG
// The smallest WMMA kernel: one warp, one square. Lanes 0–15 load A's rows, and the rest B's.
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"
#include "common/isa/wmma.h"

static __global__ void gemm(const Gemm problem) {
  alignas(32) __shared__ int8_t squares[2 * WMMA_SIZE][WMMA_SIZE];
  alignas(32) __shared__ int32_t subtile[WMMA_SIZE][WMMA_SIZE];
  const Coord origin = tile_origin(&problem, coord2(WMMA_SIZE, WMMA_SIZE));
  const bool of_a = lane_index() < WMMA_SIZE;
  const int32_t row = (of_a ? origin.at[ROW] : origin.at[COL]) + lane_index() % WMMA_SIZE;
  const int32_t rows = of_a ? problem.m : problem.n;
  const int8_t *matrix = of_a ? problem.a : problem.b;
#ifdef STARTER
  const int8_t *from = matrix + offset_of(coord2(row, 0), of_a ? problem.lda : problem.ldb);
#else
  const int8_t *from =
      matrix + offset_of(coord2(min(row, rows - 1), 0), of_a ? problem.lda : problem.ldb);
#endif
  int32_t accumulators[WMMA_SHARE] = {0};

#ifdef STARTER
  for (int32_t k = 0; k < problem.k && row < rows; k += WMMA_SIZE) {
#else
  for (int32_t k = 0; k < problem.k; k += WMMA_SIZE) {
#endif
    store_fragment(SHARED, 16, squares[lane_index()],
                   load_guarded(GLOBAL, 16, from + k, problem.k - k));
    __syncwarp();
    const WmmaOperand a = wmma_load_a(squares[0], WMMA_SIZE);
    const WmmaOperand b = wmma_load_b(squares[WMMA_SIZE], WMMA_SIZE);
    wmma_mma(accumulators, a, b);
    __syncwarp();
  }
  wmma_store(subtile[0], WMMA_SIZE, accumulators);
  __syncwarp();
  for (uint32_t i = threadIdx.x; i < WMMA_SIZE * WMMA_SIZE; i += WARP_THREADS) {
    const Coord place = coord_from_index(i, coord2(WMMA_SIZE, WMMA_SIZE));
    store_sum(&problem, coord_add(origin, place), subtile[place.at[ROW]][place.at[COL]]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(WMMA_SIZE, WMMA_SIZE), WARP_THREADS, problem);
}
#endif

#ifdef PART_TASK
// Only A's lower triangle counts: row r of D adds up k = 0 to r.
enum { WARP_M = 32, WARP_N = 32, WARPS_M = 2, WARPS_N = 2, TILE_K = 64 };
enum { SQUARE_PADDING = 32 };

#include "chapters/08_wmma/wmma_product.h"

// Writes the warp's accumulators to D as they are. epilogue() would do too, but takes longer to
// compile.
static __device__ __forceinline__ void store_accumulators(const Gemm *problem, Coord origin,
                                                          const Accumulators *accumulators) {
  __shared__ Subtiles subtiles;
  Subtile *subtile = &subtiles.of_warp[threadIdx.x / WARP_THREADS];
#pragma unroll
  for (int i = 0; i < MMA_ROWS * ROW_SUBTILES; ++i) {
    fill_subtile(subtile, &accumulators->at[i / ROW_SUBTILES][i % ROW_SUBTILES * SUBTILE_SHARE]);
    __syncwarp();
    const Coord corner =
        coord_add(coord_add(origin, warp_corner()),
                  coord2(i / ROW_SUBTILES * SUBTILE_ROWS, i % ROW_SUBTILES * SUBTILE_COLS));
    for (int row = 0; row < SUBTILE_ROWS; ++row) {
      store_sum(problem, coord_add(corner, coord2(row, lane_index())),
                subtile->at[row][lane_index()]);
    }
    __syncwarp();
  }
}

#ifndef STARTER
// Wipes what lies right of the diagonal. Guarded loads would do that too, but a byte at a time.
static __device__ __forceinline__ void wipe_junk(StagingRegisters *staged, int32_t top, int32_t k) {
#pragma unroll
  for (int iteration = 0; iteration < A_ITERATIONS; ++iteration) {
    const Coord place =
        coord_add(coord2(top, k), coord2(iteration * ITERATION_ROWS + copy_row(), copy_k()));
    const int32_t count = place.at[ROW] + 1 - place.at[COL];
#pragma unroll
    for (int word = 0; word < FRAGMENT_WORDS; ++word) {
      const int32_t kept = min(max(count - 4 * word, 0), 4);
      staged->a[iteration].word[word] &= (uint32_t)((UINT64_C(1) << 8 * kept) - 1);
    }
  }
}

// outer_product(), but for the MMA rows above `first_row` of the tile, whose squares are all zeros.
static __device__ __forceinline__ void
multiply_below(Accumulators *accumulators, const Tiles *tiles, uint32_t k, int32_t first_row) {
  const Coord corner = warp_corner();
  WmmaOperand b[WARP_N / WMMA_SIZE];
#pragma unroll
  for (int col = 0; col < WARP_N / WMMA_SIZE; ++col) {
    b[col] = wmma_load_b(&tiles->b[tile_offset((uint32_t)(corner.at[COL] + col * WMMA_SIZE), k)],
                         WMMA_SIZE);
  }
#pragma unroll
  for (int mma_row = 0; mma_row < MMA_ROWS; ++mma_row) {
    const int32_t row = corner.at[ROW] + mma_row * WMMA_SIZE;
    if (row >= first_row) {
      const WmmaOperand a = wmma_load_a(&tiles->a[tile_offset((uint32_t)row, k)], WMMA_SIZE);
#pragma unroll
      for (int col = 0; col < WARP_N / WMMA_SIZE; ++col) {
        wmma_mma(&accumulators->at[mma_row][col * WMMA_SHARE], a, b[col]);
      }
    }
  }
}

#endif
static __global__ void gemm(const Gemm problem) {
#ifdef STARTER
  // TODO: about 50 lines, with the functions that it calls.
#else
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  const int32_t top = origin.at[ROW];
  const int32_t end = min(problem.k, top + TILE_M);
  Accumulators accumulators = {{{0}}};

  for (int32_t k = 0; k < end; k += TILE_K) {
    StagingRegisters staged = load_tiles(&iterator, k, end - k);
    wipe_junk(&staged, top, k);
    store_tiles(&tiles, &staged);
    __syncthreads();
#pragma unroll
    for (int32_t i = 0; i < TILE_K; i += WMMA_SIZE) {
      multiply_below(&accumulators, &tiles, (uint32_t)i, k + i - top);
    }
    __syncthreads();
  }
  store_accumulators(&problem, origin, &accumulators);
#endif
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
