/** @file
 * Layer 12, the store: each warp packs its results into boxes, and the copy engine takes them to D.
 */
#pragma once

#include "chapters/11_wgmma/warpgroup_mma.h"

#include "chapters/09_mma_sync/swizzle.h"
#include "common/isa/proxy_fence.h"
#include "common/isa/tma.h"

#ifndef BOX_STORES
#define BOX_STORES true ///< Whether the copy engine stores what it can.
#endif

#ifndef PACK_PAIR
#define PACK_PAIR pack_pair ///< Chapter 17 has another, for its floats.
#endif

static_assert((int)ROW_BYTES == BOX_ROW_BYTES, "a box is swizzled as a tile is");

// [paths]
/** How results reach D. */
typedef enum { IN_S32_BOXES, IN_S8_BOXES, IN_SLABS } StorePath;

/** Boxes take alpha·sum alone, in rows that begin and end at multiples of 16 bytes. Chapter 8's
 * slabs take anything.
 */
HOST_DEVICE_INLINE StorePath store_path(const Gemm *problem) {
  const bool narrow = problem->out_type == NARROW_TYPE;
  const int32_t piece = narrow ? 16 / NARROW_BYTES : 4;
  const bool aligned =
      (uintptr_t)problem->d % 16 == 0 && problem->ldc % piece == 0 && problem->n % piece == 0;
  const bool plain = problem->beta == 0 && !problem->row_scale && !problem->col_scale &&
                     !problem->bias && !problem->relu && (narrow || problem->out_type == SUM_TYPE);
  if (aligned && plain && BOX_STORES) {
    return narrow ? IN_S8_BOXES : IN_S32_BOXES;
  }
  return IN_SLABS;
}

/** One warp's way out: a box to fill while the other is sent, or else a slab. */
typedef union {
  alignas(1024) int8_t boxes[2][STRIP_ROWS * BOX_ROW_BYTES];
  Slab slab;
} Outbox;
// [paths]

// [box]
/** Waits until a box may be written again: the one sent before last, if they take turns. */
DEVICE_INLINE void await_free_box(bool take_turns) {
  if (lane_index() == 0) {
    tma_store_wait(take_turns);
  }
  __syncwarp();
}

/** Sends a full box to D at `corner`. Whatever hangs over D's edge is dropped. */
DEVICE_INLINE void send_box(const TensorMap *d, Coord corner, const int8_t *box) {
  proxy_fence();
  __syncwarp();
  if (lane_index() == 0) {
    tma_store(d, corner.at[ROW], corner.at[COL], box);
  }
}

/** Writes alpha·sum for two neighbours, as elements of `size` bytes. */
DEVICE_INLINE void pack_pair(int8_t *to, int size, const LinearScaling *scaling,
                             const int32_t sums[2]) {
  if (size == 4) {
    const uint32_t alpha = (uint32_t)scaling->int_alpha;
    *(uint2 *)to = make_uint2(alpha * (uint32_t)sums[0], alpha * (uint32_t)sums[1]);
  } else {
    const float alpha = scaling->float_alpha;
    *(uint16_t *)to = round_pair_to_s8(alpha * (float)sums[0], alpha * (float)sums[1]);
  }
}

/** The same for one slab's sums, into a box from `col` on. */
DEVICE_INLINE void pack_box(int8_t *box, int size, int col, const LinearScaling *scaling,
                            const int32_t sums[SLAB_SHARE]) {
  // Only a lane's first sum needs the whole swizzle. The rest lie at constant distances from it.
  const Coord first = place_of_sum(0);
  const uint32_t start = tile_offset((uint32_t)first.at[ROW], (uint32_t)(first.at[COL] * size));
  UNROLL
  for (int i = 0; i < SLAB_SHARE; i += 2) {
    const Coord apart = from_first_sum(i);
    const uint32_t along = (uint32_t)((col + apart.at[COL]) * size);
    int8_t *to = &box[start ^ (along / 16 * 16)] + along % 16 + apart.at[ROW] * BOX_ROW_BYTES;
    PACK_PAIR(to, size, scaling, &sums[i]);
  }
}
// [box]

// [store]
/** Stores slabs `first` up to `end` of the strip at `corner`. All of a strip must go, in order. */
DEVICE_INLINE void store_slabs(StorePath path, const MappedGemm *mapped, Outbox *outbox,
                               Coord corner, const Sums *sums, int first, int end) {
  if (path == IN_SLABS) {
    send_slabs(&mapped->problem, &outbox->slab, corner, sums, first, end);
    return;
  }
  const LinearScaling scaling = linear_scaling(&mapped->problem);
  const int size = path == IN_S8_BOXES ? NARROW_BYTES : 4;
  const int box_cols = BOX_ROW_BYTES / size; // one slab of s32, or four of s8
  UNROLL
  for (int slab = first; slab < end; ++slab) {
    const int number = slab * SLAB_COLS / box_cols;
    const int col = slab * SLAB_COLS % box_cols;
    int8_t *box = outbox->boxes[number % 2];
    if (col == 0) {
      await_free_box(box_cols < WARP_N);
    }
    pack_box(box, size, col, &scaling, &sums->of_strip[0][slab * SLAB_SHARE]);
    if (col + SLAB_COLS == box_cols) {
      send_box(&mapped->d, coord_add(corner, coord2(0, number * box_cols)), box);
    }
  }
}

/** Shared memory ends with the block, so the last boxes must have been read before that. */
DEVICE_INLINE void finish_stores(void) {
  tma_store_wait(0);
}
// [store]
