// Lab 09: the solution.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// One warp multiplies a tile of 16 × 16 by ldmatrix and mma.sync, without chapter 9's layer.
enum { TILE_M = 16, TILE_N = 16, TILE_K = 128, BLOCK_THREADS = 32 };

#include "chapters/03_load_store/cargo.h"
#include "common/isa/ldmatrix.h"
#include "common/isa/mma_sync.h"

// Where the 16 bytes from `k` on of a row lie, in a tile with no padding.
DEVICE_INLINE int32_t tile_offset(int32_t row, int32_t k) {
  return row * TILE_K + (k ^ (row % 8 * 16));
}

// Where this lane's sum `i`, from 0 to 3, lies among the 16 × 8 of one mma_16x8x32().
DEVICE_INLINE Coord place_of_sum(int i) {
  return coord2(lane_index() / 4 + i / 2 * 8, lane_index() % 4 * 2 + i % 2);
}

static __global__ void gemm(const Gemm problem) {
  alignas(128) __shared__ int8_t a[TILE_M * TILE_K];
  alignas(128) __shared__ int8_t b[TILE_N * TILE_K];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  const int32_t lane = lane_index();
  int32_t sums[2][4] = {{0}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const Cargo cargo = fetch_tiles(&route, k, problem.k - k);
    UNROLL
    for (int trip = 0; trip < A_TRIPS; ++trip) {
      const int32_t offset = tile_offset(cargo_place(trip).at[ROW], cargo_place(trip).at[COL]);
      store_fragment(SHARED, 16, &a[offset], cargo.a[trip]);
      store_fragment(SHARED, 16, &b[offset], cargo.b[trip]);
    }
    __syncwarp();
    for (int32_t i = 0; i < TILE_K; i += 32) {
      uint32_t rows[4];
      uint32_t cols[4];
      ldmatrix_x4(rows, &a[tile_offset(lane % 16, i + lane / 16 * 16)]);
      ldmatrix_x4(cols, &b[tile_offset(lane / 16 * 8 + lane % 8, i + lane / 8 % 2 * 16)]);
      mma_16x8x32(sums[0], rows, &cols[0]);
      mma_16x8x32(sums[1], rows, &cols[2]);
    }
    __syncwarp();
  }
  UNROLL
  for (int i = 0; i < 8; ++i) {
    const Coord corner = coord_add(origin, coord2(0, i / 4 * 8));
    store_sum(&problem, coord_add(corner, place_of_sum(i % 4)), sums[i / 4][i % 4]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_BUG
// No shared memory at all: each lane loads its own words of the operands from global memory.
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"
#include "common/isa/mma_sync.h"

enum { TILE_M = 16, TILE_N = 8, TILE_K = 32 };

// Four bytes of a row, from `k` on. Past the last row it repeats the last; past K it is zeros.
DEVICE_INLINE uint32_t word_at(const int8_t *matrix, Coord extent, int32_t leading, int32_t row,
                               int32_t k) {
  const int8_t *from = matrix + offset_of(coord2(min(row, extent.at[ROW] - 1), k), leading);
  return load_guarded(GLOBAL, 4, from, min(extent.at[COL] - k, 4)).word[0];
}

static __global__ void gemm(const Gemm problem) {
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Coord seat = coord_from_index(threadIdx.x, coord2(8, 4));
  int32_t sums[4] = {0};
  for (int32_t k = 4 * seat.at[COL]; k < problem.k + 4 * seat.at[COL]; k += TILE_K) {
    uint32_t a[4];
    uint32_t b[2];
    UNROLL
    for (int i = 0; i < 4; ++i) {
      const int32_t row = origin.at[ROW] + seat.at[ROW] + i % 2 * 8;
      a[i] = word_at(problem.a, coord2(problem.m, problem.k), problem.lda, row, k + i / 2 * 16);
    }
    UNROLL
    for (int i = 0; i < 2; ++i) {
      const int32_t col = origin.at[COL] + seat.at[ROW];
      b[i] = word_at(problem.b, coord2(problem.n, problem.k), problem.ldb, col, k + i * 16);
    }
    mma_16x8x32(sums, a, b);
  }
  UNROLL
  for (int i = 0; i < 4; ++i) {
    const Coord place = coord_add(coord_mul(seat, coord2(1, 2)), coord2(i / 2 * 8, i % 2));
    store_sum(&problem, coord_add(origin, place), sums[i]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), WARP_THREADS, problem);
}
#endif

#ifdef PART_TASK
// Stores of 16 bytes, straight from the registers that hold the sums.
enum { WARP_M = 32, WARP_N = 32, WARPS_M = 2, WARPS_N = 2, TILE_K = 128 };

#include "chapters/09_mma_sync/register_mma.h"

// Writes four neighbours of a row of D, from `first` on, but not those past its edge.
DEVICE_INLINE void store_four(const Gemm *problem, Coord first, IntFragment sums) {
  if (coord_inside(first, coord2(problem->m, problem->n))) {
    const Quad quad = quad_at(problem, first, problem->ldc);
    store_guarded(GLOBAL, 16, (int8_t *)problem->d + 4 * quad.offset, (ByteFragment){.ints = sums},
                  4 * quad.count);
  }
}

// Of each 16 columns, lane q of a row gets 2q, 2q + 1, 8 + 2q and 9 + 2q. So those rows of the tile
// are filled from B's columns 4q to 4q + 3.
DEVICE_INLINE int32_t column_for(int32_t tile_row) {
  const Coord digits = coord_from_index((uint32_t)tile_row, coord4(0, 2, 4, 2));
  return (int32_t)coord_dot(digits, coord4(16, 2, 4, 1), 0);
}

DEVICE_INLINE Route plan_shuffled_route(const Gemm *problem, Coord origin) {
  Route route = plan_route(problem, origin);
  UNROLL
  for (int trip = 0; trip < B_TRIPS; ++trip) {
    const Coord place = cargo_place(trip);
    const int32_t col = min(origin.at[COL] + column_for(place.at[ROW]), problem->n - 1);
    route.b[trip] = problem->b + offset_of(coord2(col, place.at[COL]), problem->ldb);
  }
  return route;
}

DEVICE_INLINE void store_sums(const Gemm *problem, Coord corner, const Sums *sums) {
  const Coord seat = coord2(lane_index() / 4, lane_index() % 4 * 4);
  UNROLL
  for (int row = 0; row < WARP_M; row += 8) {
    UNROLL
    for (int col = 0; col < WARP_N; col += 16) {
      const int32_t *pair = &sums->of_strip[row / 16][col / 2 + row / 8 % 2 * 2];
      const IntFragment four = {{pair[0], pair[1], pair[4], pair[5]}};
      store_four(problem, coord_add(coord_add(corner, seat), coord2(row, col)), four);
    }
  }
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_shuffled_route(&problem, origin);
  Sums sums = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const Cargo cargo = fetch_tiles(&route, k, problem.k - k);
    deliver_tiles(&tiles, &cargo);
    __syncthreads();
    UNROLL
    for (int i = 0; i < TILE_K; i += MULTIPLY_K) {
      outer_product(&sums, &tiles, i);
    }
    __syncthreads();
  }
  store_sums(&problem, coord_add(origin, warp_corner()), &sums);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
