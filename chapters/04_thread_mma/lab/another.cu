// Lab 04: the graded parts, solved in another way.
#include "common/lab/part.h"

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
  int32_t accumulators[THREAD_M][THREAD_N] = {{0}};
  int32_t done = 0;
  do { // once at least, so that an empty sum is 0
    const StagingRegisters staged = load_tiles(&iterator, done, problem.k - done);
    store_tiles(&tiles, &staged);
    __syncthreads();
    for (int k = 0; k < TILE_K; k += FRAGMENT_BYTES) {
      outer_product(accumulators, &tiles, k, false);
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
enum { THREAD_M = 8, THREAD_N = 2 }; // complex accumulators per thread
enum { LANES_M = 4, LANES_N = 8, WARPS_M = 1, WARPS_N = 2, TILE_K = 32 };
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

// (p + qi)(r + si) is r(p + q) − q(r + s), and r(p + q) + p(s − r): one product serves both.
static __device__ __forceinline__ void multiply_pair(int32_t *real, int32_t *imaginary,
                                                     ByteFragment a, ByteFragment b) {
#pragma unroll
  for (int i = 0; i < FRAGMENT_BYTES; i += 2) {
    const int32_t p = byte_at(a, i);
    const int32_t q = byte_at(a, i + 1);
    const int32_t r = byte_at(b, i);
    const int32_t s = byte_at(b, i + 1);
    const int32_t both = mad(r, p + q, 0);
    *real = mad(-q, r + s, *real + both);
    *imaginary = mad(p, s - r, *imaginary + both);
  }
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  int32_t real[THREAD_M][THREAD_N] = {{0}};
  int32_t imaginary[THREAD_M][THREAD_N] = {{0}};
  for (int32_t k = 0; k < problem.k; k += FRAGMENT_BYTES) {
    if (k % TILE_K == 0) {
      const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
      __syncthreads();
      store_tiles(&tiles, &staged);
      __syncthreads();
    }
    const ByteFragment left =
        load_fragment(SHARED, 16, &tiles.b[accumulator_place(0, 0).at[COL]][k % TILE_K]);
    const ByteFragment right =
        load_fragment(SHARED, 16, &tiles.b[accumulator_place(0, 1).at[COL]][k % TILE_K]);
#pragma unroll
    for (int row = 0; row < THREAD_M; ++row) {
      const ByteFragment a =
          load_fragment(SHARED, 16, &tiles.a[accumulator_place(row, 0).at[ROW]][k % TILE_K]);
      multiply_pair(&real[row][0], &imaginary[row][0], a, left);
      multiply_pair(&real[row][1], &imaginary[row][1], a, right);
    }
  }
#pragma unroll
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    store_complex(&problem, coord_add(origin, accumulator_place(i / 2, i % 2)), real[i / 2][i % 2],
                  imaginary[i / 2][i % 2]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
