// Lab 01: the graded parts, solved in another way.
#include "common/lab/part.h"

#ifdef PART_BUG
// A grid of a fixed size, whose threads take one element of D after another.
#include "chapters/01_coords/grid.h"
#include "common/isa/mad.h"

enum { BLOCKS = 2, BLOCK_THREADS = 64 };

static __global__ void gemm(const Gemm problem) {
  const Coord extent = coord2(problem.n, problem.m);
  const uint32_t first = blockIdx.x * BLOCK_THREADS + threadIdx.x;
  for (uint32_t index = first; index < coord_count(extent); index += BLOCKS * BLOCK_THREADS) {
    const Coord transposed = coord_from_index(index, extent); // down each column in turn
    const Coord element = coord2(transposed.at[COL], transposed.at[ROW]);
    if (coord_inside(element, coord2(problem.m, problem.n))) {
      const int8_t *a = problem.a + offset_of(coord2(element.at[ROW], 0), problem.lda);
      const int8_t *b = problem.b + offset_of(coord2(element.at[COL], 0), problem.ldb);
      int32_t sum = 0;
      for (int32_t k = 0; k < problem.k; ++k) {
        sum = mad(a[k], b[k], sum);
      }
      store_sum(&problem, element, sum);
    }
  }
}

bool launch_part(const Gemm *problem) {
  return launch_kernel(gemm, BLOCKS, BLOCK_THREADS, 0, problem);
}
#endif

#ifdef PART_TASK
// A 3 × 3 convolution over a batch of images.
#include "chapters/01_coords/grid.h"
#include "common/isa/mad.h"

enum { IMAGES, HEIGHT, WIDTH, STRIDE }; // problem.setting[HEIGHT], and so on
enum { TILE_M = 16, TILE_N = 8 };

static __global__ void convolve(const Gemm problem) {
  const Coord origin = tile_origin(&problem, coord2(TILE_M, TILE_N));
  const int32_t row = origin.at[ROW] + (int32_t)threadIdx.x / TILE_N;
  const int32_t col = origin.at[COL] + (int32_t)threadIdx.x % TILE_N;
  const int32_t height = problem.setting[HEIGHT];
  const int32_t width = problem.setting[WIDTH];
  const int32_t stride = problem.setting[STRIDE];
  const int32_t down = (height + stride - 1) / stride;
  const int32_t across = (width + stride - 1) / stride;
  int32_t sum = 0;
  for (int32_t k = 0; row < problem.m && col < problem.n && k < problem.k; ++k) {
    const Coord tap = coord_from_index((uint32_t)k, coord3(3, 3, problem.k / 9));
    const int32_t y = row / across % down * stride + tap.at[0] - 1;
    const int32_t x = row % across * stride + tap.at[1] - 1;
    if (y >= 0 && y < height && x >= 0 && x < width) {
      const int32_t pixel = (row / across / down * height + y) * width + x;
      sum += problem.a[offset_of(coord2(pixel, tap.at[2]), problem.lda)] *
             problem.b[offset_of(coord2(col, k), problem.ldb)];
    }
  }
  store_sum(&problem, coord2(row, col), sum);
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(convolve, coord2(TILE_M, TILE_N), TILE_M * TILE_N, problem);
}
#endif
