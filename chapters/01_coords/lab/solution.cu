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
static __host__ __device__ __forceinline__ int32_t tiles_over(int32_t length, int32_t tile) {
#ifdef STARTER
  return 1; // TODO
#else
  return (length + tile - 1) / tile;
#endif
}

// The place of element number `index` in a box of this width, counting along each row in turn.
static __device__ __forceinline__ Place place_of(uint32_t index, int32_t width) {
#ifdef STARTER
  return (Place){0, 0}; // TODO
#else
  return (Place){(int32_t)index / width, (int32_t)index % width};
#endif
}

// The offset of an element, in a matrix whose rows begin `leading` elements apart.
static __device__ __forceinline__ int64_t offset_at(int32_t row, int32_t col, int32_t leading) {
#ifdef STARTER
  return 0; // TODO
#else
  return (int64_t)row * leading + col;
#endif
}

static __global__ void gemm(const Gemm problem) {
  const Place tile = place_of(blockIdx.x, tiles_over(problem.n, TILE_N));
  const Place thread = place_of(threadIdx.x, TILE_N);
  const int32_t row = tile.row * TILE_M + thread.row;
  const int32_t col = tile.col * TILE_N + thread.col;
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
#ifdef STARTER
  const Coord extent = coord2(problem.n, problem.m);
#else
  const Coord extent = coord2(problem.m, problem.n);
#endif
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
// A 3 × 3 convolution over a batch of images.
#include "chapters/01_coords/grid.h"
#include "common/isa/mad.h"

enum { IMAGES, HEIGHT, WIDTH, STRIDE }; // problem.setting[HEIGHT], and so on
#ifdef STARTER
enum { TILE_M = 8, TILE_N = 32 };
#else
enum { TILE_M = 32, TILE_N = 8 };

// The pixel at the top left of the window of one row of D, as (image, y, x, 0). It may be outside.
static __device__ __forceinline__ Coord window_corner(int32_t row, Coord images, int32_t stride) {
  const Coord steps = coord4(1, stride, stride, 1);
  const Coord last = coord4(images.at[0] - 1, images.at[1] - 1, images.at[2] - 1, 0);
  const Coord outputs = coord_add(coord_div(last, steps), coord_fill(4, 1));
  const Coord centre = coord_mul(coord_from_index((uint32_t)row, outputs), steps);
  return coord_sub(centre, coord4(0, 1, 1, 0));
}
#endif

static __global__ void convolve(const Gemm problem) {
#ifdef STARTER
  // TODO: about 25 lines.
#else
  const Coord tile = coord2(TILE_M, TILE_N);
  const Coord element = coord_add(tile_origin(&problem, tile), coord_from_index(threadIdx.x, tile));
  if (!coord_inside(element, coord2(problem.m, problem.n))) {
    return;
  }
  const int16_t *setting = problem.setting;
  const int32_t channels = problem.k / 9;
  const Coord images = coord4(setting[IMAGES], setting[HEIGHT], setting[WIDTH], channels);
  const int32_t line = setting[WIDTH] * problem.lda;
  const Coord strides = coord4(setting[HEIGHT] * line, line, problem.lda, 1);
  const Coord corner = window_corner(element.at[ROW], images, setting[STRIDE]);

  int32_t sum = 0;
  for (int32_t tap = 0; tap < 9; ++tap) {
    const Coord pixel = coord_add(corner, coord_from_index((uint32_t)tap, coord4(1, 3, 3, 1)));
    if (coord_inside(coord_hw(pixel), coord_hw(images))) {
      const int8_t *a = problem.a + coord_dot(pixel, strides, 0);
      const int8_t *b = problem.b + offset_of(coord2(element.at[COL], tap * channels), problem.ldb);
      for (int32_t channel = 0; channel < channels; ++channel) {
        sum = mad(a[channel], b[channel], sum);
      }
    }
  }
  store_sum(&problem, element, sum);
#endif
}

bool launch_part(const Gemm *problem) {
  return launch_tiles(convolve, coord2(TILE_M, TILE_N), TILE_M * TILE_N, problem);
}
#endif
