/** @file
 * `--trace`: which lane touches which address, in the first block. Pictures are drawn from it.
 */
#pragma once

#include "common/inspect/costs.h"
#include "common/inspect/sites.h"

#include <stdio.h>

/** The columns of a row, after its prefix. `pass` is the wavefront that serves the lane. */
#define TRACE_COLUMNS                                                                              \
  "file,line,function,operation,warp,request,lane,memory,offset,bytes,row,col,elements,pass,cost," \
  "ideal"

/** Until this is called, nothing is kept. */
void start_tracing(void);

/** Forgets the last run's trace. */
void trace_restart(void);

/** Keeps one request of the running warp, if it is among the first of its site in block 0. */
void trace_request(Site *site, const Request *request,
                   const int32_t wavefront_of_lane[WARP_THREADS], Cost cost);

/** Prints a row for each lane of what was kept: `prefix`, and then TRACE_COLUMNS. With a `kernel`,
 * only for that one.
 */
void write_trace(FILE *rows, const char *prefix, const char *kernel);
