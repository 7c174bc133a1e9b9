/** @file
 * `--trace`: which lane touches which address, in the first block. Pictures and pages are drawn
 * from it.
 */
#pragma once

#include "common/inspect/costs.h"
#include "common/inspect/sites.h"

#include <stdio.h>

/** One request that was kept. */
typedef struct {
  const Site *site;
  int32_t warp, number;
  Area area; ///< Of the first lane. Its region may be gone.
  Request request;
  int32_t wavefront_of_lane[WARP_THREADS];
  Cost cost;
} Traced;

/** Until this is called, nothing is kept. */
void start_tracing(void);

/** Forgets the last run's trace. */
void trace_restart(void);

/** Keeps one request of the running warp, if it is among the first of its site in block 0. */
void trace_request(Site *site, const Request *request,
                   const int32_t wavefront_of_lane[WARP_THREADS], Cost cost);

/** All that were kept, in their order. */
const Traced *traced_requests(size_t *how_many);

/** Prints a row for each lane of what was kept: `prefix`, and then the rest of TRACE_HEADER. With a
 * `kernel`, only for that one.
 */
void write_trace(FILE *rows, const char *prefix, const char *kernel);
