/** @file
 * Where threads meet: waiting at a barrier with a value for the others, and opening it.
 */
#pragma once

#include "common/sim/watch.h"

/** What came of waiting for other threads. It lasts until this thread next waits. */
typedef struct {
  uint32_t lanes;    ///< Of its warp: those that came.
  const char *slots; ///< What each thread brought, in SIM_SLOT_BYTES.
} Meeting;

/** Waits for the lanes of a mask, wherever in the kernel they ask for the same. */
Meeting meet_lanes(SimBarrier kind, uint32_t mask, const void *value, size_t bytes);

/** Waits for a whole block, or for an aligned tile of its warps, at a barrier. */
Meeting meet_warps(int32_t count, const void *value, size_t bytes, const char *file, int line);

/** Waits until the warp can do nothing else, and gives the lanes that have reached this code. */
uint32_t converge_at(const void *code);

/** Opens a barrier of this kind if all of `count` threads from `first` wait at it. */
bool open_barrier(SimBarrier kind, int32_t first, int32_t count);

/** In the warp that they are, opens each barrier at which its mask's lanes wait, or have returned.
 */
bool open_masks(int32_t first, int32_t count);

/** Lets some of a warp's lanes go on from converge_at(). */
bool open_convergence(int32_t first, int32_t lanes);
