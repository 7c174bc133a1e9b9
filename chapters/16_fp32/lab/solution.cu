// Lab 16. The assignment is chapters/16_fp32/lab/assignment.md.
//
//     build/lab check 16
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// Chapter 4's outer product, on floats.
#include "chapters/02_fragments/fragment.h"
#include "common/isa/fma.h"

enum { THREAD_M = 4, THREAD_N = 4, LANES_M = 4, LANES_N = 8, WARPS_M = 2, WARPS_N = 1 };
enum { TILE_K = 64, ACCESS_BYTES = 16, ROW_PADDING = 16 };

#ifdef STARTER
// TODO: this is chapter 4's. Make it multiply floats.
enum { INSTRUCTION_K = 1, INSTRUCTION_M = 1, INSTRUCTION_N = 1 };
typedef int32_t Operand;

static __device__ __forceinline__ Operand operand_at(ByteFragment fragment, int k) {
  return byte_at(fragment, k);
}

static __device__ __forceinline__ int32_t instruction(Operand a, Operand b, int32_t c) {
  return mad(a, b, c);
#else
enum { INSTRUCTION_K = 4, INSTRUCTION_M = 1, INSTRUCTION_N = 1 };
typedef float Operand;

static __device__ __forceinline__ Operand operand_at(ByteFragment fragment, int k) {
  return fragment.floats.at[k / 4];
}

static __device__ __forceinline__ int32_t instruction(Operand a, Operand b, int32_t c) {
  return __float_as_int(fused_multiply_add(a, b, __int_as_float(c)));
#endif
}

#include "chapters/04_thread_mma/outer_product.h"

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
  store_accumulators(&problem, origin, &accumulators);
}

bool launch_part(const Gemm *problem) {
#ifdef STARTER
  // TODO: this problem counts floats.
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, problem);
#else
  Gemm bytes = *problem;
  bytes.k *= 4;
  bytes.lda *= 4;
  bytes.ldb *= 4;
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, &bytes);
#endif
}
#endif

#ifdef PART_BUG
// Square tiles of floats. Each thread copies one element of A and one of B, and makes one of D.
#include "chapters/01_coords/grid.h"
#include "common/isa/fma.h"

enum { TILE = 16 };

// A row past the matrix's last repeats the last, as in chapter 3.
static __device__ __forceinline__ const float *row_at(const int8_t *matrix, int32_t row,
                                                      int32_t rows, int32_t leading) {
  return (const float *)matrix + offset_of(coord2(min(row, rows - 1), 0), leading);
}

static __global__ void gemm(const Gemm problem) {
  __shared__ float tile_a[TILE][TILE + 1];
  __shared__ float tile_b[TILE][TILE + 1];
  const Coord origin = tile_origin(&problem, coord2(TILE, TILE));
  const Coord thread = coord_from_index(threadIdx.x, coord2(TILE, TILE));
  const int32_t row = thread.at[ROW];
  const int32_t col = thread.at[COL];
  const float *a = row_at(problem.a, origin.at[ROW] + row, problem.m, problem.lda);
  const float *b = row_at(problem.b, origin.at[COL] + row, problem.n, problem.ldb);
  float sum = 0;
  for (int32_t k = 0; k < problem.k; k += TILE) {
#ifdef STARTER
    const int32_t at = min(k + col, problem.k - 1); // so that no load needs a guard
    const float weight = k + col < problem.k ? 1.0F : 0.0F;
    tile_a[row][col] = weight * a[at];
    tile_b[row][col] = weight * b[at];
#else
    const bool inside = k + col < problem.k; // past K, both must be zeros: 0·∞ is a NaN
    tile_a[row][col] = inside ? a[k + col] : 0;
    tile_b[row][col] = inside ? b[k + col] : 0;
#endif
    __syncthreads();
#pragma unroll
    for (int i = 0; i < TILE; ++i) {
      sum = fused_multiply_add(tile_a[row][i], tile_b[col][i], sum);
    }
    __syncthreads();
  }
  store_sum(&problem, coord_add(origin, thread), __float_as_int(sum));
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE, TILE), TILE * TILE, problem);
}
#endif

#ifdef PART_TASK
#ifdef STARTER
// Chapter 1's kernel, on floats.
#include "chapters/01_coords/grid.h"
#include "common/isa/fma.h"

enum { TILE_M = 8, TILE_N = 8 };

// TODO: first make it exact, in about 15 lines. Then give it tiles, in about 50.
static __global__ void gemm(const Gemm problem) {
  const Coord tile = coord2(TILE_M, TILE_N);
  const Coord element = coord_add(tile_origin(&problem, tile), coord_from_index(threadIdx.x, tile));
  if (!coord_inside(element, coord2(problem.m, problem.n))) {
    return;
  }
  const float *a = (const float *)problem.a + offset_of(coord2(element.at[ROW], 0), problem.lda);
  const float *b = (const float *)problem.b + offset_of(coord2(element.at[COL], 0), problem.ldb);
  float sum = 0;
  for (int32_t k = 0; k < problem.k; ++k) {
    sum = fused_multiply_add(a[k], b[k], sum);
  }
  store_sum(&problem, element, __float_as_int(sum));
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), TILE_M * TILE_N, problem);
}
#else
// Chapter 4's outer product, with two floats for each accumulator.
#include "common/isa/fma.h"

enum { THREAD_M = 4, THREAD_N = 4, LANES_M = 4, LANES_N = 8, WARPS_M = 4, WARPS_N = 2 };
enum { TILE_K = 128, ACCESS_BYTES = 16, ROW_PADDING = 16 };

#include "chapters/04_thread_mma/thread_layout.h"

#include "chapters/03_load_store/padded_tiles.h"

// It stands for rounded + lost.
typedef struct {
  float rounded, lost;
} Total;

// Ogita, Rump and Oishi's Dot2. The lines from `sum` to `of_product` are Knuth's TwoSum.
static __device__ __forceinline__ Total add_product(Total total, float a, float b) {
  const float product = __fmul_rn(a, b); // nvcc would fuse a plain `*` with the next `+`
  const float by_multiplying = fused_multiply_add(a, b, -product);
  const float sum = total.rounded + product;
  const float added = sum - total.rounded;
  const float of_total = total.rounded - (sum - added);
  const float of_product = product - added;
  return (Total){sum, total.lost + (by_multiplying + (of_total + of_product))};
}

static __device__ __forceinline__ void add_products(Total totals[THREAD_M][THREAD_N],
                                                    const Tiles *tiles, int k) {
  FloatFragment b[THREAD_N];
#pragma unroll
  for (int col = 0; col < THREAD_N; ++col) {
    b[col] = load_fragment(SHARED, 16, &tiles->b[accumulator_place(0, col).at[COL]][k]).floats;
  }
#pragma unroll
  for (int row = 0; row < THREAD_M; ++row) {
    const FloatFragment a =
        load_fragment(SHARED, 16, &tiles->a[accumulator_place(row, 0).at[ROW]][k]).floats;
#pragma unroll
    for (int i = 0; i < FRAGMENT_WORDS; ++i) {
#pragma unroll
      for (int col = 0; col < THREAD_N; ++col) {
        totals[row][col] = add_product(totals[row][col], a.at[i], b[col].at[i]);
      }
    }
  }
}

static __global__ void gemm(const Gemm problem) {
  __shared__ Tiles tiles;
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const TileIterator iterator = tile_iterator(&problem, origin, copy_row());
  Total totals[THREAD_M][THREAD_N] = {{{0}}};
  for (int32_t k = 0; k < problem.k; k += TILE_K) {
    const StagingRegisters staged = load_tiles(&iterator, k, problem.k - k);
    store_tiles(&tiles, &staged);
    __syncthreads();
#pragma unroll 1
    for (int byte = 0; byte < TILE_K; byte += FRAGMENT_BYTES) {
      add_products(totals, &tiles, byte);
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < THREAD_M * THREAD_N; ++i) {
    const Total total = totals[i / THREAD_N][i % THREAD_N];
    store_sum(&problem, coord_add(origin, accumulator_place(i / THREAD_N, i % THREAD_N)),
              __float_as_int(total.rounded + total.lost));
  }
}

bool launch_part(const Gemm *problem) {
  Gemm bytes = *problem;
  bytes.k *= 4;
  bytes.lda *= 4;
  bytes.ldb *= 4;
  return launch_tiles(gemm, coord2(TILE_M, TILE_N), BLOCK_THREADS, &bytes);
}
#endif
#endif
