/** @file
 * Layer 13, the deferred epilogue: most of a warp's finished tile waits in spare registers, and is
 * stored while the next is multiplied.
 *
 * Define DEFERRED_SUBTILES first.
 */
#pragma once

#include "chapters/12_tma/tma_epilogue.h"

// [deferred]
/** What a warp has yet to store of its last tile. */
typedef struct {
  bool pending; ///< False until the first tile is finished.
  Coord corner;
  Accumulators accumulators; ///< Only the subtiles that are deferred take up registers.
} DeferredEpilogue;

/** The first subtile to be deferred. The threads' own stores need more registers than boxes do. */
static __device__ __forceinline__ int first_deferred(StorePath path) {
  return ROW_SUBTILES - (path == IN_SUBTILES ? DEFERRED_SUBTILES * 2 / 3 : DEFERRED_SUBTILES);
}

/** Stores its subtiles from `first` up to `end`. */
BULKY_INLINE void store_deferred(const DeferredEpilogue *last, int first, int end, StorePath path,
                                 const TmaGemm *tma, StoreBuffer *buffer) {
  if (last->pending) {
    store_results(path, tma, buffer, last->corner, &last->accumulators, first, end);
  }
}
// [deferred]
