/** @file
 * Layer 13, the backlog: most of a finished strip waits in spare registers, and is stored while the
 * next tile is multiplied.
 *
 * Include settings.h first.
 */
#pragma once

#include "chapters/12_tma/box_store.h"

// [backlog]
/** The sums of a warp's last strip that it has yet to store. */
typedef struct {
  bool owed; ///< False until the first strip is finished.
  Coord corner;
  Sums sums; ///< Only the slabs that are held take up registers.
} Backlog;

/** The first slab of a strip to be held. Slabs need more registers to store than boxes do. */
DEVICE_INLINE int first_held(StorePath path) {
  return STRIP_SLABS - (path == IN_SLABS ? HELD_SLABS * 2 / 3 : HELD_SLABS);
}

/** Stores the backlog's slabs from `first` up to `end`. */
BULKY_INLINE void work_off(const Backlog *backlog, int first, int end, StorePath path,
                           const MappedGemm *mapped, Outbox *outbox) {
  if (backlog->owed) {
    store_slabs(path, mapped, outbox, backlog->corner, &backlog->sums, first, end);
  }
}
// [backlog]
