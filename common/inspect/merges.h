/** @file
 * What shared memory would cost once ptxas has merged each thread's neighbouring accesses.
 *
 * ptxas merges by what it can prove, and the inspector only sees what happens. So a site counts as
 * merged to a width if every one of its requests, in every warp, had the neighbours to fill that
 * width, aligned. Neighbours lie in one *stretch* of a thread's run, in which it only loads or only
 * stores, and meets no barrier and no end of a loop that nvcc leaves rolled.
 */
#pragma once

#include "common/inspect/costs.h"
#include "common/inspect/sites.h"

/** Whether a site's accesses are plain loads or stores of shared memory. */
static inline bool may_merge(const Site *site) {
  return is_shared_traffic(site->operation) && site->manner == SIM_BY_PLAIN && !site->instruction;
}

/** A site's counts, merged as far as they can be. */
static inline const Counts *merged_counts(const Site *site) {
  return may_merge(site) ? &site->merged[MERGED_WIDTHS - 1 - site->widths_ruled_out]
                         : &site->counts;
}

/** Takes one of the running warp's requests, in their order. `cost` is its own. */
void offer_for_merging(Site *site, uint32_t stretch, const Request *request, Cost cost);

/** Merges those that have been offered, and charges their sites. */
void settle_merges(void);
