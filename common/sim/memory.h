/** @file
 * The memory that the simulator knows of: allocations, and variables that were declared to it.
 */
#pragma once

#include "common/sim/translated.h"

enum { NAME_BYTES = 64 };

/** One allocation or variable. */
typedef struct {
  char name[NAME_BYTES];
  char *start;
  size_t bytes;
  SimSpace space;
  size_t element_bytes, alignment; ///< Of a variable, as it was declared. 0 for an allocation.
  size_t row_bytes;                ///< Of a variable with two dimensions or more; else 0.
  bool is_registered;              ///< Whether it is the host's own, and only pinned.
  bool began_unset;                ///< Whether it was filled with SIM_UNSET_WORD.
  bool freed;
  bool address_given; ///< Of a variable: whether cudaGetSymbolAddress() has told the host.
  uint64_t launch;    ///< Of a `__shared__` variable: the last that used it.
  void *watcher;      ///< The inspector's own.
} Region;

/** Whether allocate_region() made it. */
static inline bool is_allocation(const Region *region) {
  return region->alignment == 0 && region->space != SIM_SHARED && !region->is_registered;
}

/** Fresh pages with an untouchable fence on each side, or NULL. Untouched pages cost nothing. */
void *map_fenced(size_t bytes);

/** Whether `bytes` at `address` lie within `size` at `start`. */
static inline bool within(const void *address, size_t bytes, const void *start, size_t size) {
  return bytes <= size && (uintptr_t)address - (uintptr_t)start <= size - bytes;
}

/** Fenced memory at a multiple of 256 bytes, or NULL. */
Region *allocate_region(SimSpace space, const char *name, size_t bytes);

/** Makes an allocation untouchable. The last few are remembered, so that a use can be told. */
void free_region(Region *region);

/** Makes known some memory that is already there. */
Region *add_region(SimSpace space, const char *name, void *start, size_t bytes);

/** Forgets it again. */
void remove_region(Region *region);

/** The region that holds this byte, or begins there; or NULL. It may have been freed. */
Region *region_at(const void *address);

/** The region that begins last at or before an address, and the one after that. Either may be NULL.
 */
void regions_around(const void *address, Region *around[2]);

/** Every region, in the order of their addresses. */
Region *const *all_regions(size_t *how_many);
