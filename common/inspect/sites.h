/** @file
 * Sites: the places in a kernel's code that do something worth counting, each with its counts.
 */
#pragma once

#include "common/inspect/areas.h"
#include "common/inspect/operations.h"
#include "common/inspect/totals.h"
#include "common/inspect/source.h"

/** Adds `more` to `sum`. */
void add_counts(Counts *sum, const Counts *more);

/** The sectors or wavefronts above the ideal. Those of shared memory are its bank conflicts. */
static inline uint64_t waste_of(const Counts *counts) {
  return counts->cost - counts->ideal;
}

/** What a lane loads or stores. Other operations have none. */
typedef struct {
  const Area *area;
  const void *address;
  int32_t width;
  bool for_caller; ///< See present_calls().
  SimManner manner;
  const OperationFacts *instruction; ///< That makes the access, as ldmatrix does; or NULL.
  uint32_t stretch;                  ///< See merges.h.
} Operand;

enum { MERGED_WIDTHS = 5 /**< An access's own, twice that, and so on: a byte may become 16. */ };

/** One operation at one place, on one area. A function that is called from two lines has two sites.
 */
typedef struct {
  uint64_t key;
  Operation operation;
  SimManner manner;
  uint16_t number;
  const char *kernel;                ///< As running_kernel() names it.
  char memory[NAME_BYTES];           ///< The area's name, or nothing.
  const OperationFacts *instruction; ///< See Operand.
  Calls calls;
  Line line; ///< The one of those that is charged.
  Counts counts;
  Counts merged[MERGED_WIDTHS]; ///< The same, if its accesses were merged to each width.
  int32_t widths_ruled_out;     ///< How many of those, from the widest, some request cannot reach.
  const char *note; ///< Something that it does which is doubtful, but no fault; or NULL.
  uint8_t traced[WARP_THREADS]; ///< How many of each warp's requests are in the trace.
} Site;

/** The site with this key. The first time, it is where the running thread is: present_calls(). */
Site *site_for(uint64_t key, Operation operation, const Operand *operand);

/** Whether a lane that takes no part in a site's request is wasted. Barriers and the instructions
 * that move data are often meant for a few lanes.
 */
static inline bool can_diverge(const Site *site) {
  return is_traffic(site->operation) ? !site->instruction
                                     : operations[site->operation].products > 0;
}

/** Whether a site is in this kernel. NULL stands for any. */
bool is_of_kernel(const Site *site, const char *kernel);

enum { MAX_SITES = 1 << 15 };

/** Every site, by its number. NULL follows the last. */
extern Site *all_sites[MAX_SITES];

/** One of them. */
static inline Site *site_numbered(uint32_t number) {
  return all_sites[number];
}

/** Stirs a value into a key. Keys are 64 bits long, so two that differ by chance never meet. */
static inline uint64_t stir(uint64_t key, uint64_t value) {
  key = (key + value + 1) * 0x9E3779B97F4A7C15U;
  return key ^ key >> 29;
}
