// Lab 08. The assignment is chapters/08_wmma/lab/assignment.md.
//
//     build/lab check 08
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// One warp multiplies a tile of 32 × 32, in chapter 8's layout.
enum { TILE_M = 32, TILE_N = 32, TILE_K = 32, BLOCK_THREADS = 32 };

#include "chapters/08_wmma/blocked.h"
#include "chapters/08_wmma/flat_tiles.h"
#include "common/isa/wmma.h"

// Adds the products of the squares at `k`, loading each only once. tile_offset() finds a square.
DEVICE_INLINE void outer_product(int32_t sums[2][2][WMMA_SHARE], const Tiles *tiles, uint32_t k) {
  // TODO
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  alignas(32) __shared__ int32_t slab[TILE_M][TILE_N];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  int32_t sums[2][2][WMMA_SHARE] = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const Cargo cargo = fetch_tiles(&route, k, problem.k - k);
    deliver_tiles(&tiles, &cargo);
    __syncwarp();
    outer_product(sums, &tiles, 0);
    outer_product(sums, &tiles, WMMA_SIZE);
    __syncwarp();
  }
  UNROLL
  for (int i = 0; i < 4; ++i) {
    wmma_store(&slab[i / 2 * WMMA_SIZE][i % 2 * WMMA_SIZE], TILE_N, sums[i / 2][i % 2]);
  }
  __syncwarp();
  for (int row = 0; row < TILE_M; ++row) {
    store_sum(&problem, coord_add(origin, coord2(row, lane_index())), slab[row][lane_index()]);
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
  alignas(32) __shared__ int32_t slab[WMMA_SIZE][WMMA_SIZE];
  const Coord origin = tile_origin(&problem, coord2(WMMA_SIZE, WMMA_SIZE));
  const bool of_a = lane_index() < WMMA_SIZE;
  const int32_t row = (of_a ? origin.at[ROW] : origin.at[COL]) + lane_index() % WMMA_SIZE;
  const int32_t rows = of_a ? problem.m : problem.n;
  const int8_t *matrix = of_a ? problem.a : problem.b;
  const int8_t *from = matrix + offset_of(coord2(row, 0), of_a ? problem.lda : problem.ldb);
  int32_t sums[WMMA_SHARE] = {0};

  for (int32_t k = 0; k < problem.k && row < rows; k += WMMA_SIZE) {
    store_fragment(SHARED, 16, squares[lane_index()],
                   load_guarded(GLOBAL, 16, from + k, problem.k - k));
    __syncwarp();
    const WmmaOperand a = wmma_load_a(squares[0], WMMA_SIZE);
    const WmmaOperand b = wmma_load_b(squares[WMMA_SIZE], WMMA_SIZE);
    wmma_mma(sums, a, b);
    __syncwarp();
  }
  wmma_store(slab[0], WMMA_SIZE, sums);
  __syncwarp();
  for (uint32_t i = threadIdx.x; i < WMMA_SIZE * WMMA_SIZE; i += WARP_THREADS) {
    const Coord place = coord_from_index(i, coord2(WMMA_SIZE, WMMA_SIZE));
    store_sum(&problem, coord_add(origin, place), slab[place.at[ROW]][place.at[COL]]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(WMMA_SIZE, WMMA_SIZE), WARP_THREADS, problem);
}
#endif

#ifdef PART_TASK
// Only A's lower triangle counts: row r of D adds up k = 0 to r.
enum { WARP_M = 32, WARP_N = 32, WARPS_M = 2, WARPS_N = 2, TILE_K = 64 };

#include "chapters/08_wmma/warp_mma.h"

// Writes the warp's sums to D as they are. epilogue() would do too, but takes longer to compile.
DEVICE_INLINE void store_sums(const Gemm *problem, Coord origin, const Sums *sums) {
  __shared__ Slabs slabs;
  Slab *slab = &slabs.of_warp[threadIdx.x / WARP_THREADS];
  UNROLL
  for (int i = 0; i < STRIPS * STRIP_SLABS; ++i) {
    fill_slab(slab, &sums->of_strip[i / STRIP_SLABS][i % STRIP_SLABS * SLAB_SHARE]);
    __syncwarp();
    const Coord corner =
        coord_add(coord_add(origin, warp_corner()),
                  coord2(i / STRIP_SLABS * SLAB_ROWS, i % STRIP_SLABS * SLAB_COLS));
    for (int row = 0; row < SLAB_ROWS; ++row) {
      store_sum(problem, coord_add(corner, coord2(row, lane_index())), slab->at[row][lane_index()]);
    }
    __syncwarp();
  }
}

static __global__ void gemm(const Gemm problem) {
  // TODO: about 50 lines, with the functions that it calls.
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
