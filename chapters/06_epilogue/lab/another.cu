// Lab 06: the graded parts, solved in another way.
#include "common/lab/part.h"

#ifdef PART_BUG
// D = alpha·A·B in s32. Two warps, side by side, send out whole rows of their tile.
enum { THREAD_M = 4, THREAD_N = 2, LANES_M = 4, LANES_N = 8, WARPS_M = 1, WARPS_N = 2 };
enum { TILE_K = 64, ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/outer_product.h"

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  __shared__ int32_t subtile[TILE_M][TILE_N + LANES_N];
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  Accumulators accumulators = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    store_tiles(&tiles, &staged);
    __syncthreads();
    multiply_tiles(&accumulators, &tiles);
    __syncthreads();
  }

#pragma unroll
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    const Coord place = accumulator_place(i / THREAD_N, i % THREAD_N);
    subtile[place.at[ROW]][place.at[COL]] = accumulators.at[i / THREAD_N][i % THREAD_N];
  }
  __syncwarp();
  for (uint32_t i = threadIdx.x % WARP_THREADS; i < WARP_M * WARP_N; i += WARP_THREADS) {
    const Coord place = coord_add(warp_corner(), coord_from_index(i, coord2(WARP_M, WARP_N)));
    store_sum(&problem, coord_add(origin, place),
              mad((int32_t)problem.alpha, subtile[place.at[ROW]][place.at[COL]], 0));
  }
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif

#ifdef PART_TASK
// A gated layer: each pair of neighbouring sums makes one element of D.
enum { THREAD_M = 4, THREAD_N = 4, LANES_M = 4, LANES_N = 8, WARPS_M = 2, WARPS_N = 2 };
enum { TILE_K = 128, ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/05_dp4a/dp4a.h"
#include "chapters/04_thread_mma/outer_product.h"
#include "chapters/06_epilogue/output_op.h"

static __device__ __forceinline__ FloatFragment gated(const Gemm *problem, IntFragment gates,
                                                      IntFragment values) {
  const FloatFragment alpha = floats_fill((float)problem->alpha);
  return floats_mul(relu(floats_mul(alpha, to_floats(gates))),
                    floats_mul(alpha, to_floats(values)));
}

// The subtile parts the gates from the values as it is filled.
static __device__ __forceinline__ void gated_epilogue(const Gemm *problem, Coord origin,
                                                      const Accumulators *accumulators) {
  __shared__ uint4 subtiles[TILE_M][WARPS_N * 8 + 1];
#pragma unroll
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    const Coord place = accumulator_place(i / THREAD_N, i % THREAD_N);
    const int32_t col = place.at[COL] % WARP_N;
    int32_t *row = (int32_t *)subtiles[place.at[ROW]] + warp_corner().at[COL];
    row[col % 2 * 16 + col / 2] = accumulators->at[i / THREAD_N][i % THREAD_N];
  }
  __syncthreads();
  for (uint32_t i = threadIdx.x; i < TILE_M * 8; i += BLOCK_THREADS) {
    // Eight lanes take four vectors of a row, and of the row four below.
    const Coord digits = coord_from_index(i, coord4(0, 4, 2, 4));
    const int32_t row = digits.at[0] / 2 * 8 + digits.at[1] + digits.at[2] * 4;
    const int32_t side = digits.at[0] % 2;
    const uint4 *gates = &subtiles[row][side * 8 + digits.at[3]];
    const FloatFragment d = gated(problem, load_fragment(SHARED, 16, (const int8_t *)gates).ints,
                                  load_fragment(SHARED, 16, (const int8_t *)(gates + 4)).ints);
    const Coord first =
        coord2(origin.at[ROW] + row, origin.at[COL] / 2 + side * 16 + digits.at[3] * 4);
    const OutputVector vector = {first, offset_of(first, problem->ldc),
                                 first.at[ROW] < problem->m ? min(problem->n / 2 - first.at[COL], 4)
                                                            : 0};
    if (problem->out_type == OUT_S8) {
      store_vector(problem->d, vector, 1, to_bytes(d));
    } else {
      store_vector(problem->d, vector, 4, (ByteFragment){.floats = d});
    }
  }
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  Accumulators accumulators = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    store_tiles(&tiles, &staged);
    __syncthreads();
    multiply_tiles(&accumulators, &tiles);
    __syncthreads();
  }
  gated_epilogue(&problem, origin, &accumulators);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
}
#endif
