// Lab 06: the graded parts, solved in another way.
#include "common/lab/part.h"

#ifdef PART_BUG
// D = alpha·A·B in s32. Two warps, side by side, send out whole rows of their tile.
enum {
  THREAD_M = 4,
  THREAD_N = 2,
  LANES_M = 4,
  LANES_N = 8,
  WARPS_M = 1,
  WARPS_N = 2,
  TILE_K = 64
};

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/thread_mma.h"

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  __shared__ int32_t slab[TILE_M][TILE_N + LANES_N];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  Sums sums = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const Cargo cargo = fetch_tiles(&route, k, problem.k - k);
    deliver_tiles(&tiles, &cargo);
    __syncthreads();
    multiply_tiles(&sums, &tiles);
    __syncthreads();
  }

  UNROLL
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    const Coord place = sum_place(i / THREAD_N, i % THREAD_N);
    slab[place.at[ROW]][place.at[COL]] = sums.at[i / THREAD_N][i % THREAD_N];
  }
  __syncwarp();
  for (uint32_t i = threadIdx.x % WARP_THREADS; i < WARP_M * WARP_N; i += WARP_THREADS) {
    const Coord place = coord_add(warp_corner(), coord_from_index(i, coord2(WARP_M, WARP_N)));
    store_sum(&problem, coord_add(origin, place),
              mad((int32_t)problem.alpha, slab[place.at[ROW]][place.at[COL]], 0));
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_TASK
// A gated layer: each pair of neighbouring sums makes one element of D.
enum {
  THREAD_M = 4,
  THREAD_N = 4,
  LANES_M = 4,
  LANES_N = 8,
  WARPS_M = 2,
  WARPS_N = 2,
  TILE_K = 128
};

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/thread_mma.h"
#include "chapters/06_epilogue/output.h"

DEVICE_INLINE FloatFragment gated(const Gemm *problem, IntFragment gates, IntFragment values) {
  const FloatFragment alpha = floats_fill((float)problem->alpha);
  return floats_mul(relu(floats_mul(alpha, to_floats(gates))),
                    floats_mul(alpha, to_floats(values)));
}

// The slab parts the gates from the values as it is filled.
DEVICE_INLINE void gated_epilogue(const Gemm *problem, Coord origin, const Sums *sums) {
  __shared__ uint4 slabs[TILE_M][WARPS_N * 8 + 1];
  UNROLL
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    const Coord place = sum_place(i / THREAD_N, i % THREAD_N);
    const int32_t col = place.at[COL] % WARP_N;
    int32_t *row = (int32_t *)slabs[place.at[ROW]] + warp_corner().at[COL];
    row[col % 2 * 16 + col / 2] = sums->at[i / THREAD_N][i % THREAD_N];
  }
  __syncthreads();
  for (uint32_t i = threadIdx.x; i < TILE_M * 8; i += BLOCK_THREADS) {
    // Eight lanes take four quads of a row, and of the row four below.
    const Coord digits = coord_from_index(i, coord4(0, 4, 2, 4));
    const int32_t row = digits.at[0] / 2 * 8 + digits.at[1] + digits.at[2] * 4;
    const int32_t side = digits.at[0] % 2;
    const uint4 *gates = &slabs[row][side * 8 + digits.at[3]];
    const FloatFragment d = gated(problem, load_fragment(SHARED, 16, (const int8_t *)gates).ints,
                                  load_fragment(SHARED, 16, (const int8_t *)(gates + 4)).ints);
    const Coord first =
        coord2(origin.at[ROW] + row, origin.at[COL] / 2 + side * 16 + digits.at[3] * 4);
    const Quad quad = {first, offset_of(first, problem->ldc),
                       first.at[ROW] < problem->m ? min(problem->n / 2 - first.at[COL], 4) : 0};
    if (problem->out_type == OUT_S8) {
      store_quad(problem->d, quad, 1, to_bytes(d));
    } else {
      store_quad(problem->d, quad, 4, (ByteFragment){.floats = d});
    }
  }
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const Route route = plan_route(&problem, origin);
  Sums sums = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const Cargo cargo = fetch_tiles(&route, k, problem.k - k);
    deliver_tiles(&tiles, &cargo);
    __syncthreads();
    multiply_tiles(&sums, &tiles);
    __syncthreads();
  }
  gated_epilogue(&problem, origin, &sums);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
