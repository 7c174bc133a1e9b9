// Lab 08: the solution.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// One warp multiplies a tile of 32 × 32, in chapter 8's layout.
enum { TILE_M = 32, TILE_N = 32, TILE_K = 32, BLOCK_THREADS = 32 };

#include "chapters/08_wmma/blocked.h"
#include "chapters/08_wmma/flat_tiles.h"
#include "common/isa/wmma.h"

// Adds the products of the squares at `k`, loading each only once. tile_offset() finds a square.
DEVICE_INLINE void outer_product(int32_t sums[2][2][WMMA_SHARE], const Tiles *tiles, uint32_t k) {
  const WmmaOperand left = wmma_load_b(&tiles->b[tile_offset(0, k)], WMMA_SIZE);
  const WmmaOperand right = wmma_load_b(&tiles->b[tile_offset(WMMA_SIZE, k)], WMMA_SIZE);
  UNROLL
  for (uint32_t strip = 0; strip < 2; ++strip) {
    const WmmaOperand a = wmma_load_a(&tiles->a[tile_offset(strip * WMMA_SIZE, k)], WMMA_SIZE);
    wmma_mma(sums[strip][0], a, left);
    wmma_mma(sums[strip][1], a, right);
  }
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
  const int8_t *from =
      matrix + offset_of(coord2(min(row, rows - 1), 0), of_a ? problem.lda : problem.ldb);
  int32_t sums[WMMA_SHARE] = {0};

  for (int32_t k = 0; k < problem.k; k += WMMA_SIZE) {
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

// Wipes what lies right of the diagonal. Guarded loads would do that too, but a byte at a time.
DEVICE_INLINE void wipe_junk(Cargo *cargo, int32_t top, int32_t k) {
  UNROLL
  for (int trip = 0; trip < A_TRIPS; ++trip) {
    const Coord place = coord_add(coord2(top, k), cargo_place(trip));
    const int32_t count = place.at[ROW] + 1 - place.at[COL];
    UNROLL
    for (int word = 0; word < FRAGMENT_WORDS; ++word) {
      const int32_t kept = min(max(count - 4 * word, 0), 4);
      cargo->a[trip].word[word] &= (uint32_t)((UINT64_C(1) << 8 * kept) - 1);
    }
  }
}

// outer_product(), but for the strips above `first_row` of the tile, whose squares are all zeros.
DEVICE_INLINE void multiply_below(Sums *sums, const Tiles *tiles, uint32_t k, int32_t first_row) {
  const Coord corner = warp_corner();
  WmmaOperand b[WARP_N / WMMA_SIZE];
  UNROLL
  for (int col = 0; col < WARP_N / WMMA_SIZE; ++col) {
    b[col] = wmma_load_b(&tiles->b[tile_offset((uint32_t)(corner.at[COL] + col * WMMA_SIZE), k)],
                         WMMA_SIZE);
  }
  UNROLL
  for (int strip = 0; strip < STRIPS; ++strip) {
    const int32_t row = corner.at[ROW] + strip * WMMA_SIZE;
    if (row >= first_row) {
      const WmmaOperand a = wmma_load_a(&tiles->a[tile_offset((uint32_t)row, k)], WMMA_SIZE);
      UNROLL
      for (int col = 0; col < WARP_N / WMMA_SIZE; ++col) {
        wmma_mma(&sums->of_strip[strip][col * WMMA_SHARE], a, b[col]);
      }
    }
  }
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  const int32_t top = origin.at[ROW];
  const int32_t end = min(problem.k, top + TILE_M);
  Sums sums = {{{0}}};

  for (int32_t k = 0; k < end; k += TILE_K) {
    Cargo cargo = fetch_tiles(&route, k, end - k);
    wipe_junk(&cargo, top, k);
    deliver_tiles(&tiles, &cargo);
    __syncthreads();
    UNROLL
    for (int32_t i = 0; i < TILE_K; i += WMMA_SIZE) {
      multiply_below(&sums, &tiles, (uint32_t)i, k + i - top);
    }
    __syncthreads();
  }
  store_sums(&problem, origin, &sums);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
