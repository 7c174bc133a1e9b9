/** @file
 * Tuning: the kernel of chapter 13, for plain s32 in rows that are not aligned. The copy engine
 * cannot take its boxes, so each warp carries them out itself, but still under the next tile.
 */
#include "chapters/13_persistent/settings.h"

#include "chapters/12_tma/maps.h"

enum {
  SECTOR_WORDS = 8,
  PARKED_SLABS = STRIP_SLABS - HELD_SLABS, ///< Those that cannot wait in registers.
};
static_assert(PARKED_SLABS == 2, "they wait in the two boxes");

// [loose]
/** Does for slab `slab` of a strip what send_box() has the copy engine do. A lane takes a column.
 *
 * Each row steps back into the box before, to where a sector begins: two stores that share a sector
 * cost far more than one that fills it. So the last columns go out as slab STRIP_SLABS.
 */
DEVICE_INLINE void carry_box(const Gemm *problem, const Outbox *outbox, Coord corner, int slab) {
  const int32_t rows = min(problem->m - corner.at[ROW], SLAB_ROWS);
  const uint32_t cols = (uint32_t)max(min(problem->n - corner.at[COL], WARP_N), 0);
  uint32_t *d = (uint32_t *)problem->d + offset_of(corner, problem->ldc);
  __syncwarp(); // the box is full
  UNROLL_TWICE  // few registers are free
  for (int32_t row = 0; row < 8; ++row, d += problem->ldc) {
    const uint32_t back = (uint32_t)(uintptr_t)d / 4 % SECTOR_WORDS;         // and so for row + 8
    const uint32_t col = (uint32_t)(slab * SLAB_COLS + lane_index()) - back; // huge, if before 0
    const int8_t *box = outbox->boxes[col / SLAB_COLS % 2];
    const int8_t *from = &box[tile_offset((uint32_t)row, 4 * (col % SLAB_COLS))];
    const uint32_t upper = *(const uint32_t *)from;
    const uint32_t lower = *(const uint32_t *)(from + 8 * ROW_BYTES);
    if (col < cols && row < rows) {
      d[col] = upper;
    }
    if (col < cols && row + 8 < rows) {
      d[8 * (int64_t)problem->ldc + col] = lower;
    }
  }
}
// [loose]

/** In place of store_slabs(). Nothing is stored between one tile and the next. */
DEVICE_INLINE void store_loosely(StorePath path, const MappedGemm *mapped, Outbox *outbox,
                                 Coord corner, const Sums *sums, int first, int end) {
  (void)path;
  const LinearScaling scaling = linear_scaling(&mapped->problem);
  UNROLL
  for (int slab = first; slab < end; ++slab) {
    if (slab == PARKED_SLABS) {
      carry_box(&mapped->problem, outbox, corner, 0);
      carry_box(&mapped->problem, outbox, corner, 1);
    }
    __syncwarp(); // the box is empty
    pack_box(outbox->boxes[slab % 2], 4, 0, &scaling, &sums->of_strip[0][slab * SLAB_SHARE]);
    if (slab >= PARKED_SLABS) {
      carry_box(&mapped->problem, outbox, corner, slab);
    }
    if (slab == STRIP_SLABS - 1) {
      carry_box(&mapped->problem, outbox, corner, STRIP_SLABS);
    }
  }
}

#define store_slabs store_loosely
#define store_path(problem) IN_S32_BOXES
#ifndef persistent_kernel
#define persistent_kernel loose_kernel
#endif
#include "chapters/13_persistent/kernel.cu"
