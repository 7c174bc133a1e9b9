// Lab 04. The assignment is chapters/04_thread_mma/lab/assignment.md.
//
//     build/lab check 04
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// Chapter 4's kernel, without its layer.
enum {
  THREAD_M = 4,
  THREAD_N = 4,
  LANES_M = 4,
  LANES_N = 8,
  WARPS_M = 2,
  WARPS_N = 1,
  TILE_K = 32
};

#include "chapters/04_thread_mma/shapes.h"

#include "chapters/03_load_store/tiles.h"

// Adds the products of the fragments at `k`, and loads each of those from shared memory only once.
// Sum (row, col) lies at sum_place(row, col) in the tile.
DEVICE_INLINE void outer_product(int32_t sums[THREAD_M][THREAD_N], const Tiles *tiles, int k) {
  // TODO
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  int32_t sums[THREAD_M][THREAD_N] = {{0}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const Cargo cargo = fetch_tiles(&route, k, problem.k - k);
    deliver_tiles(&tiles, &cargo);
    __syncthreads();
    for (int i = 0; i < TILE_K; i += FRAGMENT_BYTES) {
      outer_product(sums, &tiles, i);
    }
    __syncthreads();
  }
  UNROLL
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    store_sum(&problem, coord_add(origin, sum_place(i / THREAD_N, i % THREAD_N)),
              sums[i / THREAD_N][i % THREAD_N]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_BUG
// To save setting the sums to zero, the first product of each takes 0 for its c.
enum {
  THREAD_M = 4,
  THREAD_N = 2,
  LANES_M = 4,
  LANES_N = 8,
  WARPS_M = 1,
  WARPS_N = 1,
  TILE_K = 32
};

#include "chapters/04_thread_mma/shapes.h"

#include "chapters/03_load_store/tiles.h"

DEVICE_INLINE void outer_product(int32_t sums[THREAD_M][THREAD_N], const Tiles *tiles, int k,
                                 bool first) {
  UNROLL
  for (int row = 0; row < THREAD_M; ++row) {
    const ByteFragment a = load_fragment(SHARED, 16, &tiles->a[sum_place(row, 0).at[ROW]][k]);
    UNROLL
    for (int col = 0; col < THREAD_N; ++col) {
      const ByteFragment b = load_fragment(SHARED, 16, &tiles->b[sum_place(0, col).at[COL]][k]);
      sums[row][col] = bytes_dot(a, b, first ? 0 : sums[row][col]);
    }
  }
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  int32_t sums[THREAD_M][THREAD_N];
  int32_t done = 0;
  do { // once at least, so that an empty sum is 0
    const Cargo cargo = fetch_tiles(&route, done, problem.k - done);
    deliver_tiles(&tiles, &cargo);
    __syncthreads();
    for (int k = 0; k < TILE_K; k += FRAGMENT_BYTES) {
      outer_product(sums, &tiles, k, k == 0);
    }
    __syncthreads();
    done += TILE_K;
  } while (done < problem.k);
  UNROLL
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    const Coord sum = coord2(i / THREAD_N, i % THREAD_N);
    store_sum(&problem, coord_add(origin, sum_place(sum.at[ROW], sum.at[COL])),
              sums[sum.at[ROW]][sum.at[COL]]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_TASK
// A product of complex matrices.
enum { THREAD_M = 2, THREAD_N = 2 }; // complex sums per thread
enum { LANES_M = 4, LANES_N = 8, WARPS_M = 2, WARPS_N = 2, TILE_K = 64 };

#include "chapters/04_thread_mma/shapes.h"

#include "chapters/03_load_store/tiles.h"

// Writes complex element (row, col) of D, unless it lies past the edge.
DEVICE_INLINE void store_complex(const Gemm *problem, Coord element, int32_t real,
                                 int32_t imaginary) {
  if (coord_inside(element, coord2(problem->m, problem->n))) {
    int32_t *to = (int32_t *)problem->d + offset_of(coord_mul(element, coord2(1, 2)), problem->ldc);
    to[0] = real;
    to[1] = imaginary;
  }
}

static __global__ void gemm(const Gemm problem) {
  // TODO: about 50 lines, with the functions that it calls.
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
