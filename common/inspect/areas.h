/** @file
 * The memory that a kernel may touch, by name: its matrices, and its blocks' shared memory.
 */
#pragma once

#include "common/harness/problem.h"
#include "common/inspect/source.h"

/** A matrix, a workspace, a `__shared__` variable, or a block's dynamic shared memory. */
typedef struct {
  char name[NAME_BYTES];
  const char *long_name; ///< For a sentence.
  uint64_t key;          ///< Made from the name.
  const char *start;
  size_t bytes;
  size_t pitch, row_bytes; ///< Of a matrix; else 0.
  size_t element_bytes;
  bool read_only, shared;
  bool multiplied;   ///< A or B.
  size_t first_byte; ///< If shared: where it begins, in a numbering of all the shared bytes.
} Area;

/** Learns where the matrices are. */
void set_global_areas(const Operands *operands);

/** Learns where a new cluster's shared memory is, and gives the size of their numbering. */
size_t set_shared_areas(int32_t blocks);

/** The area that holds these bytes, or NULL. It lasts until the next call. */
const Area *area_of(const void *address, size_t bytes);

/** The same for an access by the running thread. It faults if the kernel may not make it. */
const Area *require_area(const void *address, size_t bytes, const char *deed, bool writes);

/** Exits if code on the host touches a matrix on the device, as it could not with a card. */
void forbid_host_access(const void *address, size_t bytes);

/** The shared memory that the present block has: the variables that it used, and its dynamic. */
size_t shared_bytes_used(void);
