/** @file
 * The memory that a kernel may touch, by name: allocations, variables, and shared memory.
 */
#pragma once

#include "common/sim/memory.h"

/** How to draw some memory. Either size is 0 if it is not known. */
typedef struct {
  size_t pitch, element_bytes;
} Shape;

/** What the inspector knows of one region of the simulator's. */
typedef struct {
  Region *region;
  const char *start; ///< These two are the region's, unless describe_matrix() has narrowed it.
  size_t bytes;
  size_t pitch, row_bytes; ///< Of a matrix; else 0.
  size_t element_bytes;
  Shape shape;
  bool read_only, shared;
  bool is_streamed; ///< Whether its loads count as in flight.

  uint64_t cluster;  ///< If shared: the last to use it,
  size_t first_byte; ///< and where it begins in that one's numbering of all the shared bytes.

  uint8_t *set_bits;           ///< Else: a bit for each byte that has been set, or NULL for none;
  const char *unset_cause;     ///< why an unset byte might be read, if it need not look unset;
  struct StampPage **pages;    ///< who has touched it in this launch;
  size_t late_begin, late_end; ///< the bytes that late writes span,
  uint64_t written_in;         ///< and the count of synchronizations when they were made.
} Area;

/** A matrix within an allocation. */
typedef struct {
  const char *name;
  const void *start;
  size_t rows, row_bytes, pitch, element_bytes;
  bool read_only, is_streamed;
} MatrixArea;

/** Names the allocation, and puts the rest of it out of bounds. */
void describe_matrix(MatrixArea matrix);

/** An area's name, for a sentence. */
const char *long_name(const Area *area);

/** How far into an area an address is. */
static inline size_t offset_in(const Area *area, const void *address) {
  return (size_t)((const char *)address - area->start);
}

/** The area that holds these bytes, or NULL. */
Area *area_of(const void *address, size_t bytes);

/** The same for an access by the running thread. It faults if the kernel may not make it. */
Area *require_area(const void *address, size_t bytes, const char *deed, bool writes);

/** Faults if nvcc could put the variable where this access to it would be misaligned. */
void require_sure_alignment(const Area *area, size_t width);

/** Begins a launch, whose dynamic shared memory may have another size. */
void refresh_areas(void);

/** Forgets the area that begins here. */
void forget_area(const void *start);
