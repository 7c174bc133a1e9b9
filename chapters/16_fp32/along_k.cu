/** @file
 * Variant: chapter 7's shapes, tiles and outer product. Only the type is new.
 */
#include "library/types/f32.h"

#define KERNEL_NAME fp32_along_k
enum { TILE_M = 112, TILE_N = 64, TILE_K = 16, STAGES = 2, BLOCKS_PER_SM = 3 };
enum { THREAD_M = 14, THREAD_N = 4 };

#include "chapters/07_pipeline/spread_rows.h"
#include "library/kernels/thread_tile.h"

/** Chapter 3's padded rows: A's, and then B's. */
typedef struct {
  alignas(16) int8_t rows[ITERATIONS * ITERATION_ROWS][ROW_BYTES + 16];
} Tiles;

static __device__ __forceinline__ int32_t first_row(void) {
  return spread_rows(copy_row());
}

static __device__ __forceinline__ void store_tiles(Tiles *tiles, const StagingRegisters *staged) {
#pragma unroll
  for (int i = 0; i < ITERATIONS; ++i) {
    int8_t *to = &tiles->rows[i * ITERATION_ROWS + first_row()][copy_byte()];
    store_fragment(SHARED, 16, to, staged->at[i]);
  }
}

static __device__ __forceinline__ Coord lane_place(void) {
  return coord_from_index(threadIdx.x % WARP_THREADS, coord2(LANES_M, LANES_N));
}

// [product]
/** A fragment is four k of one row, so each of A's meets each of B's four times. */
static __device__ __forceinline__ void outer_product(Accumulators *accumulators, const Tiles *tiles,
                                                     int fragment) {
  const Coord first = coord_add(warp_corner(), lane_place());
  const int byte = fragment * FRAGMENT_BYTES;
  FloatFragment b[THREAD_N];
#pragma unroll
  for (int col = 0; col < THREAD_N; ++col) {
    const int32_t of_b = A_ITERATIONS * ITERATION_ROWS + first.at[COL] + col * LANES_N;
    b[col] = load_fragment(SHARED, 16, &tiles->rows[of_b][byte]).floats;
  }
#pragma unroll
  for (int row = 0; row < THREAD_M; ++row) {
    const int32_t of_a = first.at[ROW] + row * LANES_M;
    const FloatFragment a = load_fragment(SHARED, 16, &tiles->rows[of_a][byte]).floats;
    float *d = accumulators->at[row];
#pragma unroll
    for (int k = 0; k < FRAGMENT_WORDS; ++k) {
#pragma unroll
      for (int col = 0; col < THREAD_N; ++col) {
        d[col] = fused_multiply_add(a.at[k], b[col].at[k], d[col]);
      }
    }
  }
}
// [product]

#include "library/kernels/simt_kernel.h"
