/** @file
 * What one request costs: sectors of global memory, or wavefronts of shared memory.
 */
#pragma once

#include "common/base.h"

enum { SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4, CACHE_LINE_BYTES = BANKS * BANK_BYTES };

/** One load or store by one warp. */
typedef struct {
  uint32_t lanes; ///< A bit for each lane that takes part.
  int32_t width;  ///< Bytes for each: 1, 2, 4, 8 or 16. Every address is a multiple of it.
  uintptr_t address[WARP_THREADS];
} Request;

/** Whether a lane takes part. */
static inline bool has_lane(const Request *request, int32_t lane) {
  return request->lanes >> lane & 1;
}

/** What a request took, and the least that it could have. */
typedef struct {
  int32_t cost, ideal;
} Cost;

/** The sectors that it touches, and those that its distinct bytes would fill. */
Cost count_sectors(const Request *request);

/** The wavefronts that it takes, and those that it would with no bank conflict.
 *
 * `wavefront_of_lane` gets the wavefront, from 0, in which each lane is served.
 */
Cost count_wavefronts(const Request *request, bool is_load,
                      int32_t wavefront_of_lane[WARP_THREADS]);

/** The fewest wavefronts in which L1 could serve a request to global memory. */
int32_t count_l1_wavefronts(const Request *request, bool is_load);
