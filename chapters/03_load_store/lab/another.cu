// Lab 03: the graded parts, solved in another way.
#include "common/lab/part.h"

#ifdef PART_BUG
// Only B goes through shared memory. A thread keeps its own row of A to itself.
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"

enum { TILE_M = 32, TILE_N = 8, TILE_K = 64, PIECES = TILE_K / FRAGMENT_BYTES };

static __global__ void gemm(const Gemm problem) {
  __shared__ uint4 b[TILE_N][PIECES];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Coord thread = coord_from_index(threadIdx.x, coord2(TILE_N, PIECES));
  const int32_t row = origin.at[ROW] + (int32_t)threadIdx.x;
  const int8_t *a = problem.a + offset_of(coord2(min(row, problem.m - 1), 0), problem.lda);
  const int32_t col = min(origin.at[COL] + thread.at[ROW], problem.n - 1);
  const int32_t along = thread.at[COL] * FRAGMENT_BYTES;
  int32_t accumulators[TILE_N] = {0};

  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const int8_t *from = problem.b + offset_of(coord2(col, k + along), problem.ldb);
    const int32_t end = min(k + along + FRAGMENT_BYTES, problem.k);
    const ByteFragment staged = load_guarded(GLOBAL, 16, from, max(end - (k + along), 0));
    __syncthreads();
    store_fragment(SHARED, 16, (int8_t *)&b[thread.at[ROW]][thread.at[COL]], staged);
    __syncthreads();
    for (int piece = 0; piece < PIECES; ++piece) {
      const int32_t at = k + piece * FRAGMENT_BYTES;
      const ByteFragment own = load_guarded(GLOBAL, 16, a + at, problem.k - at);
#pragma unroll
      for (int i = 0; i < TILE_N; ++i) {
        accumulators[i] = bytes_dot(own, load_fragment(SHARED, 16, (const int8_t *)&b[i][piece]),
                                    accumulators[i]);
      }
    }
  }
#pragma unroll
  for (int i = 0; i < TILE_N; ++i) {
    store_sum(&problem, coord2(row, origin.at[COL] + i), accumulators[i]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), TILE_M, problem);
}
#endif

#ifdef PART_TASK
// B is row-major: B(k, col) is b[k * ldb + col].
#include "chapters/01_coords/grid.h"
#include "chapters/03_load_store/load_store.h"

// B's tile is stored as it comes, and each thread picks its column's bytes out as it multiplies.
enum { TILE_M = 32, TILE_N = 32, TILE_K = 32, BLOCK_THREADS = 64, ROWS = TILE_M / 2 };

typedef struct {
  alignas(16) int8_t at[32][32];
} Tile;

static __device__ __forceinline__ void copy_tile(Tile *tile, const int8_t *matrix, Coord extent,
                                                 int32_t leading, Coord corner) {
  const Coord thread = coord2((int32_t)threadIdx.x / 2, (int32_t)threadIdx.x % 2 * 16);
  const Coord from = coord_add(corner, thread);
  const int32_t valid = from.at[ROW] < extent.at[ROW] ? extent.at[COL] - from.at[COL] : 0;
  store_fragment(SHARED, 16, &tile->at[thread.at[ROW]][thread.at[COL]],
                 load_guarded(GLOBAL, 16, matrix + offset_of(from, leading), valid));
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tile a;
  __shared__ Tile b;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const int32_t top = (int32_t)threadIdx.x / WARP_THREADS * ROWS;
  int32_t accumulators[ROWS] = {0};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    __syncthreads();
    copy_tile(&a, problem.a, coord2(problem.m, problem.k), problem.lda, coord2(origin.at[ROW], k));
    copy_tile(&b, problem.b, coord2(problem.k, problem.n), problem.ldb, coord2(k, origin.at[COL]));
    __syncthreads();
    for (int half = 0; half < TILE_K; half += FRAGMENT_BYTES) {
      ByteFragment column = {{0}};
#pragma unroll
      for (int i = 0; i < FRAGMENT_BYTES; ++i) {
        put_byte(&column, i, b.at[half + i][lane_index()]);
      }
#pragma unroll
      for (int row = 0; row < ROWS; ++row) {
        accumulators[row] =
            bytes_dot(load_fragment(SHARED, 16, &a.at[top + row][half]), column, accumulators[row]);
      }
    }
  }
#pragma unroll
  for (int row = 0; row < ROWS; ++row) {
    store_sum(&problem, coord_add(origin, coord2(top + row, lane_index())), accumulators[row]);
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
