// Lab 01. The assignment is chapters/01_coords/lab/assignment.md.
//
//     build/lab check 01
//
// Each part is compiled alone, so keep the #ifdef lines.
#include "common/lab/part.h"

#ifdef PART_WARM_UP
// Chapter 1's kernel, without its layer.
#include "common/isa/mad.h"

enum { TILE_M = 32, TILE_N = 8 };

typedef struct {
  int32_t row, col;
} Place;

// How many tiles of this size cover a length.
HOST_DEVICE_INLINE int32_t tiles_over(int32_t length, int32_t tile) {
  return 1; // TODO
}

// The place of element number `index` in a box of this width, counting along each row in turn.
DEVICE_INLINE Place place_of(uint32_t index, int32_t width) {
  return (Place){0, 0}; // TODO
}

// The offset of an element, in a matrix whose rows begin `leading` elements apart.
DEVICE_INLINE int64_t offset_at(int32_t row, int32_t col, int32_t leading) {
  return 0; // TODO
}

static __global__ void gemm(const Gemm problem) {
  const Place tile = place_of(blockIdx.x, tiles_over(problem.n, TILE_N));
  const Place seat = place_of(threadIdx.x, TILE_N);
  const int32_t row = tile.row * TILE_M + seat.row;
  const int32_t col = tile.col * TILE_N + seat.col;
  if (row >= problem.m || col >= problem.n) {
    return;
  }
  int32_t sum = 0;
  for (int32_t k = 0; k < problem.k; ++k) {
    sum = mad(problem.a[offset_at(row, k, problem.lda)], problem.b[offset_at(col, k, problem.ldb)],
              sum);
  }
  ((int32_t *)problem.d)[offset_at(row, col, problem.ldc)] = sum;
}

bool launch_part(const Gemm *problem) {
  const int64_t tiles = (int64_t)tiles_over(problem->m, TILE_M) * tiles_over(problem->n, TILE_N);
  return launch_kernel(gemm, tiles, TILE_M * TILE_N, 0, problem);
}
#endif

#ifdef PART_BUG
// A grid of a fixed size, whose threads take one element of D after another.
#include "chapters/01_coords/grid.h"
#include "common/isa/mad.h"

enum { BLOCKS = 2, BLOCK_THREADS = 64 };

static __global__ void gemm(const Gemm problem) {
  const Coord extent = coord2(problem.n, problem.m);
  const uint32_t first = blockIdx.x * BLOCK_THREADS + threadIdx.x;
  for (uint32_t index = first; index < coord_count(extent); index += BLOCKS * BLOCK_THREADS) {
    const Coord element = coord_from_index(index, extent);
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
// A 3 × 3 convolution over a stack of images.
#include "chapters/01_coords/grid.h"
#include "common/isa/mad.h"

enum { IMAGES, HEIGHT, WIDTH, STRIDE }; // problem.setting[HEIGHT], and so on
enum { TILE_M = 8, TILE_N = 32 };

static __global__ void convolve(const Gemm problem) {
  // TODO: about 25 lines.
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(convolve, coord2(TILE_M, TILE_N), TILE_M * TILE_N, problem);
}
#endif
