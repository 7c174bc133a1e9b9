/** @file
 * Sites: the places in a kernel's code that do something worth counting, each with its counts.
 */
#pragma once

#include "common/inspect/areas.h"
#include "common/inspect/operations.h"
#include "common/inspect/source.h"
#include "common/inspect/totals.h"

/** Adds `more` to `sum`. */
void add_counts(Counts *sum, const Counts *more);

/** What a lane loads or stores. Other operations have none. */
typedef struct {
  const Area *area;
  const void *address;
  int32_t width;
  bool for_caller; ///< See present_calls().
} Operand;

/** One operation at one place, on one area. A function that is called from two lines has two sites.
 */
typedef struct Site {
  uint64_t key;
  Operation operation;
  char memory[NAME_BYTES]; ///< The area's name, or nothing.
  Calls calls;             ///< It is charged to the first of these.
  Counts counts;
  struct Site *next; ///< In the list of all sites.
} Site;

/** The site with this key. The first time, it is where the running thread is: present_calls(). */
Site *site_for(uint64_t key, Operation operation, const Operand *operand);

/** The first of all the sites. */
Site *all_sites(void);

/** Stirs a value into a key. Keys are 64 bits long, so two that differ by chance never meet. */
static inline uint64_t stir(uint64_t key, uint64_t value) {
  key = (key + value + 1) * 0x9E3779B97F4A7C15U;
  return key ^ key >> 29;
}
