// Lab 08: the graded parts, solved in another way.
#include "common/lab/part.h"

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
  const int8_t *from = matrix + offset_of(coord2(row, 0), of_a ? problem.lda : problem.ldb);
  int32_t accumulators[WMMA_SHARE] = {0};

  for (int32_t k = 0; k < problem.k; k += WMMA_SIZE) {
    store_fragment(SHARED, 16, squares[lane_index()],
                   load_guarded(GLOBAL, 16, from + k, row < rows ? problem.k - k : 0));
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
enum { WARP_M = 16, WARP_N = 64, WARPS_M = 4, WARPS_N = 1, TILE_K = 32 };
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

// A warp has one MMA row. It wipes its own square of the diagonal, in shared memory, and stops
// there.
static __device__ __forceinline__ void wipe_square(int8_t *square) {
  for (int32_t i = lane_index(); i < WMMA_SIZE * WMMA_SIZE; i += WARP_THREADS) {
    if (i % WMMA_SIZE > i / WMMA_SIZE) {
      square[i] = 0;
    }
  }
  __syncwarp();
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  const int32_t top = warp_corner().at[ROW];
  Accumulators accumulators = {{{0}}};
  for (int32_t k = 0; k < problem.k && k < origin.at[ROW] + TILE_M; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    __syncthreads();
    store_tiles(&tiles, &staged);
    __syncthreads();
    for (int i = 0; i < TILE_K && k + i <= origin.at[ROW] + top; i += WMMA_SIZE) {
      if (k + i == origin.at[ROW] + top) {
        wipe_square(&tiles.a[tile_offset((uint32_t)top, (uint32_t)i)]);
      }
      outer_product(&accumulators, &tiles, i);
    }
  }
  store_accumulators(&problem, origin, &accumulators);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
