/** @file
 * The kernels that pack an operand. They move bytes, so here everything is counted in bytes.
 */
#include "library/kernels/pack.h"

#include "chapters/03_load_store/load_store.h"
#include "common/isa/grid_dependency.h"
#include "common/launch.h"
#include "library/kernels/entries.h"
#include "library/kernels/unaligned_words.h"

enum { THREADS = 256 };

// [copy]
/** What to copy: matrices of `rows` rows, each `width` bytes long once it is packed. */
typedef struct {
  const int8_t *from;
  int8_t *to;
  int32_t rows, width;
  int32_t from_pitch, to_pitch;   ///< From one row in memory to the next,
  int64_t from_stride, to_stride; ///< and from one matrix to the next.
  int32_t element_bytes;
} Copy;

/** A launch costs the host some microseconds, so one does both operands if it can. */
typedef struct {
  Copy of[2];
  uint32_t first_blocks; ///< Any more than these belong to the second.
} Copies;
// [copy]

/** How many tiles cover one matrix of it. */
static __host__ __device__ __forceinline__ Coord copy_grid(const Copy *copy, Coord tile) {
  return coord2((copy->rows - 1) / tile.at[ROW] + 1, (copy->width - 1) / tile.at[COL] + 1);
}

/** Sets `copy` to that of this block's matrix, and gives the top left of its tile there. By then
 * the kernel before has ended.
 */
static __device__ __forceinline__ Coord take_tile(Copy *copy, const Copies *copies, Coord tile) {
  const bool second = blockIdx.x >= copies->first_blocks;
  *copy = second ? copies->of[1] : copies->of[0];
  const Assignment mine =
      assignment_of(blockIdx.x - (second ? copies->first_blocks : 0), copy_grid(copy, tile), tile);
  copy->from += mine.entry * copy->from_stride;
  copy->to += mine.entry * copy->to_stride;
  grid_dependency_wait();
  launch_dependents();
  return mine.origin;
}

/** The bytes from a matrix's first to just past its last. */
static __device__ __forceinline__ int64_t span_of(int32_t rows, int32_t width, int32_t pitch) {
  return offset_of(coord2(rows - 1, width), pitch);
}

/** Stores a whole fragment, if it begins inside the copy. Its end may lie in our own padding. */
static __device__ __forceinline__ void store_packed(const Copy *copy, Coord place,
                                                    ByteFragment fragment) {
  if (coord_inside(place, coord2(copy->rows, copy->width))) {
    store_fragment(GLOBAL, 16, copy->to + offset_of(place, copy->to_pitch), fragment);
  }
}

// [align]
enum { ALIGN_ROWS = 16, ALIGN_WIDTH = THREADS / ALIGN_ROWS * FRAGMENT_BYTES };

/** For rows that lie along K, but begin anywhere. A thread moves one fragment. */
static __global__ void align_rows(Copies copies) {
  Copy copy;
  const Coord origin = take_tile(&copy, &copies, coord2(ALIGN_ROWS, ALIGN_WIDTH));
  const Coord thread = coord_from_index(threadIdx.x, coord2(ALIGN_ROWS, THREADS / ALIGN_ROWS));
  const Coord place = coord_add(origin, coord_mul(thread, coord2(1, FRAGMENT_BYTES)));
  if (coord_inside(place, coord2(copy.rows, copy.width))) {
    ByteFragment fragment;
    load_unaligned_words(fragment.word, FRAGMENT_WORDS, copy.from,
                         span_of(copy.rows, copy.width, copy.from_pitch),
                         offset_of(place, copy.from_pitch), 4);
    store_packed(&copy, place, fragment);
  }
}
// [align]

// [transpose]
enum { BYTES_TILE = 128 };

/** For bytes that lie across K. A thread loads 16 words down K, and stores 4 fragments along it.
 * The bounds allow it the registers to have all those loads under way at once.
 */
static __global__ void __launch_bounds__(THREADS, 4) transpose_bytes(Copies copies) {
  Copy copy;
  const Coord origin = take_tile(&copy, &copies, coord2(BYTES_TILE, BYTES_TILE));
  // Warps are 2 along K by 4 down the rows, and a warp's lanes are 4 by 8.
  const Coord thread = coord_from_index(threadIdx.x, coord4(2, 4, 4, 8));
  const int32_t row = origin.at[ROW] + (thread.at[1] * 8 + thread.at[3]) * 4;
  const int32_t k = origin.at[COL] + (thread.at[0] * 4 + thread.at[2]) * FRAGMENT_BYTES;
  if (row >= copy.rows || k >= copy.width) {
    return;
  }
  uint32_t words[FRAGMENT_BYTES];
  load_unaligned_words(words, FRAGMENT_BYTES, copy.from,
                       span_of(copy.width, copy.rows, copy.from_pitch),
                       offset_of(coord2(k, row), copy.from_pitch), copy.from_pitch);
#pragma unroll
  for (int i = 0; i < FRAGMENT_BYTES; i += 4) {
    transpose_square(&words[i]);
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const ByteFragment fragment = {{words[i], words[4 + i], words[8 + i], words[12 + i]}};
    store_packed(&copy, coord2(row + i, k), fragment);
  }
}
// [transpose]

enum { ELEMENT_ROWS = 64, ELEMENT_WIDTH = THREADS / ELEMENT_ROWS * FRAGMENT_BYTES };

/** Gathers from down a column the elements of `size` bytes that will be the fragment at `place`. */
static __device__ __forceinline__ ByteFragment gather(const Copy *copy, int size, Coord place) {
  ByteFragment fragment = {{0}};
#pragma unroll
  for (int byte = 0; byte < FRAGMENT_BYTES; byte += size) {
    if (place.at[COL] + byte < copy->width) {
      const Coord source = coord2((place.at[COL] + byte) / size, place.at[ROW] * size);
      const int8_t *from = copy->from + offset_of(source, copy->from_pitch);
      fragment.word[byte / 4] |= load_guarded(GLOBAL, size, from, size).word[0] << (byte % 4 * 8);
    }
  }
  return fragment;
}

/** For wider elements that lie across K. A thread moves one fragment. A warp's lanes are 2 along K
 * by 16 down the rows, so that its loads and its stores both fill their sectors.
 */
static __global__ void transpose_elements(Copies copies) {
  Copy copy;
  const Coord origin = take_tile(&copy, &copies, coord2(ELEMENT_ROWS, ELEMENT_WIDTH));
  const Coord thread = coord_from_index(threadIdx.x, coord3(0, ELEMENT_ROWS, 2));
  const int32_t along = (thread.at[0] * 2 + thread.at[2]) * FRAGMENT_BYTES;
  const Coord place = coord_add(origin, coord2(thread.at[1], along));
  if (coord_inside(place, coord2(copy.rows, copy.width))) {
    store_packed(&copy, place,
                 copy.element_bytes == 4 ? gather(&copy, 4, place) : gather(&copy, 2, place));
  }
}

DEFINE_LAUNCHER(launch_copies, Copies)

static bool launch(void (*kernel)(Copies), Coord tile, const Operand *from, const Operand *to,
                   int count) {
  Copies copies = {.first_blocks = 0};
  int64_t blocks = 0;
  for (int i = 0; i < count; ++i, ++from, ++to) {
    const int32_t size = from->element_bytes;
    copies.of[i] = (Copy){from->start,         (int8_t *)to->start,  from->rows,
                          from->k * size,      from->leading * size, to->leading * size,
                          from->stride * size, to->stride * size,    size};
    blocks += coord_count(copy_grid(&copies.of[i], tile)) * from->count;
    copies.first_blocks = i == 0 ? (uint32_t)blocks : copies.first_blocks;
  }
  return launch_copies(kernel, (LaunchConfig){blocks, THREADS, 0, 1}, &copies);
}

EXPORTED bool launch_packing(const Operand *from, const Operand *to, int count) {
  if (!from->transposed) {
    return launch(align_rows, coord2(ALIGN_ROWS, ALIGN_WIDTH), from, to, count);
  }
  return from->element_bytes == 1
             ? launch(transpose_bytes, coord2(BYTES_TILE, BYTES_TILE), from, to, count)
             : launch(transpose_elements, coord2(ELEMENT_ROWS, ELEMENT_WIDTH), from, to, count);
}
