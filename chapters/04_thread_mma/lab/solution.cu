// Lab 04. The assignment is chapters/04_thread_mma/lab/assignment.md.
//
//     build/lab check 04
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// Chapter 4's kernel, without its layer.
enum { THREAD_M = 4, THREAD_N = 4, LANES_M = 4, LANES_N = 8, WARPS_M = 2, WARPS_N = 1 };
enum { TILE_K = 32, ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/04_thread_mma/thread_layout.h"

#include "chapters/03_load_store/padded_tiles.h"

// Adds the products of the fragments at `k`, and loads each of those from shared memory only once.
// Accumulator (row, col) lies at accumulator_place(row, col) in the tile.
static __device__ __forceinline__ void outer_product(int32_t accumulators[THREAD_M][THREAD_N],
                                                     const Tiles *tiles, int k) {
#ifdef STARTER
  // TODO
#else
  ByteFragment b[THREAD_N];
#pragma unroll
  for (int col = 0; col < THREAD_N; ++col) {
    b[col] = load_fragment(SHARED, 16, &tiles->b[accumulator_place(0, col).at[COL]][k]);
  }
#pragma unroll
  for (int row = 0; row < THREAD_M; ++row) {
    const ByteFragment a =
        load_fragment(SHARED, 16, &tiles->a[accumulator_place(row, 0).at[ROW]][k]);
#pragma unroll
    for (int col = 0; col < THREAD_N; ++col) {
      accumulators[row][col] = bytes_dot(a, b[col], accumulators[row][col]);
    }
  }
#endif
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  int32_t accumulators[THREAD_M][THREAD_N] = {{0}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    store_tiles(&tiles, &staged);
    __syncthreads();
    for (int i = 0; i < TILE_K; i += FRAGMENT_BYTES) {
      outer_product(accumulators, &tiles, i);
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    store_sum(&problem, coord_add(origin, accumulator_place(i / THREAD_N, i % THREAD_N)),
              accumulators[i / THREAD_N][i % THREAD_N]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_BUG
// To save setting the accumulators to zero, the first product of each takes 0 for its c.
enum { THREAD_M = 4, THREAD_N = 2, LANES_M = 4, LANES_N = 8, WARPS_M = 1, WARPS_N = 1 };
enum { TILE_K = 32, ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/04_thread_mma/thread_layout.h"

#include "chapters/03_load_store/padded_tiles.h"

static __device__ __forceinline__ void outer_product(int32_t accumulators[THREAD_M][THREAD_N],
                                                     const Tiles *tiles, int k, bool first) {
#pragma unroll
  for (int row = 0; row < THREAD_M; ++row) {
    const ByteFragment a =
        load_fragment(SHARED, 16, &tiles->a[accumulator_place(row, 0).at[ROW]][k]);
#pragma unroll
    for (int col = 0; col < THREAD_N; ++col) {
      const ByteFragment b =
          load_fragment(SHARED, 16, &tiles->b[accumulator_place(0, col).at[COL]][k]);
      accumulators[row][col] = bytes_dot(a, b, first ? 0 : accumulators[row][col]);
    }
  }
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  int32_t accumulators[THREAD_M][THREAD_N];
  int32_t done = 0;
  do { // once at least, so that an empty sum is 0
    const StagingRegisters staged = load_tiles(&iterator, done, problem.k - done);
    store_tiles(&tiles, &staged);
    __syncthreads();
    for (int k = 0; k < TILE_K; k += FRAGMENT_BYTES) {
#ifdef STARTER
      outer_product(accumulators, &tiles, k, k == 0);
#else
      outer_product(accumulators, &tiles, k, done + k == 0);
#endif
    }
    __syncthreads();
    done += TILE_K;
  } while (done < problem.k);
#pragma unroll
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    const Coord mine = coord2(i / THREAD_N, i % THREAD_N);
    store_sum(&problem, coord_add(origin, accumulator_place(mine.at[ROW], mine.at[COL])),
              accumulators[mine.at[ROW]][mine.at[COL]]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_TASK
// A product of complex matrices.
#ifdef STARTER
enum { THREAD_M = 2, THREAD_N = 2 }; // complex accumulators per thread
#else
enum { THREAD_M = 4, THREAD_N = 4 }; // complex accumulators per thread
#endif
enum { LANES_M = 4, LANES_N = 8, WARPS_M = 2, WARPS_N = 2, TILE_K = 64 };
enum { ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/04_thread_mma/thread_layout.h"

#include "chapters/03_load_store/padded_tiles.h"

// Writes complex element (row, col) of D, unless it lies past the edge.
static __device__ __forceinline__ void store_complex(const Gemm *problem, Coord element,
                                                     int32_t real, int32_t imaginary) {
  if (coord_inside(element, coord2(problem->m, problem->n))) {
    int32_t *to = (int32_t *)problem->d + offset_of(coord_mul(element, coord2(1, 2)), problem->ldc);
    to[0] = real;
    to[1] = imaginary;
  }
}

#ifndef STARTER
// (p + qi)(r + si) is pr − qs, and (p + q)(r + s) − pr − qs. The subtractions can wait for the end.
typedef struct {
  int32_t reals, imaginaries, totals;
} Accumulator;

static __device__ __forceinline__ Accumulator add_products(Accumulator sum, ByteFragment a,
                                                           ByteFragment b) {
#pragma unroll
  for (int i = 0; i < FRAGMENT_BYTES; i += 2) {
    sum.reals = mad(byte_at(a, i), byte_at(b, i), sum.reals);
    sum.imaginaries = mad(byte_at(a, i + 1), byte_at(b, i + 1), sum.imaginaries);
    sum.totals =
        mad(byte_at(a, i) + byte_at(a, i + 1), byte_at(b, i) + byte_at(b, i + 1), sum.totals);
  }
  return sum;
}

static __device__ __forceinline__ void outer_product(Accumulator accumulators[THREAD_M][THREAD_N],
                                                     const Tiles *tiles, int k) {
  ByteFragment b[THREAD_N];
#pragma unroll
  for (int col = 0; col < THREAD_N; ++col) {
    b[col] = load_fragment(SHARED, 16, &tiles->b[accumulator_place(0, col).at[COL]][k]);
  }
#pragma unroll
  for (int row = 0; row < THREAD_M; ++row) {
    const ByteFragment a =
        load_fragment(SHARED, 16, &tiles->a[accumulator_place(row, 0).at[ROW]][k]);
#pragma unroll
    for (int col = 0; col < THREAD_N; ++col) {
      accumulators[row][col] = add_products(accumulators[row][col], a, b[col]);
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
  Accumulator accumulators[THREAD_M][THREAD_N] = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    store_tiles(&tiles, &staged);
    __syncthreads();
#pragma unroll 1
    for (int i = 0; i < TILE_K; i += FRAGMENT_BYTES) {
      outer_product(accumulators, &tiles, i);
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    const Accumulator sum = accumulators[i / THREAD_N][i % THREAD_N];
    const int32_t real = sum.reals - sum.imaginaries;
    const int32_t imaginary = sum.totals - sum.reals - sum.imaginaries;
    store_complex(&problem, coord_add(origin, accumulator_place(i / THREAD_N, i % THREAD_N)), real,
                  imaginary);
  }
#endif
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
