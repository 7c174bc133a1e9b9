/** @file
 * `--trace`: which lane touches which address, in the first block. Pictures are drawn from it.
 */
#pragma once

#include "common/inspect/costs.h"
#include "common/inspect/sites.h"

#include <stdio.h>

/** The columns that write_traced_lane() fills. */
#define TRACE_COLUMNS                                                                              \
  "file,line,function,operation,warp,request,lane,memory,offset,bytes,row,col,elements,pass,cost," \
  "ideal"

/** Forgets the last run's trace. */
void trace_restart(void);

/** Keeps one request of the running warp, if it is among the first of its site in block 0. */
void trace_request(const Site *site, const Request *request,
                   const int32_t pass_of_lane[WARP_THREADS], Cost cost);

/** How many requests were kept. */
size_t traced_requests(void);

/** Whether a lane took part in one of them. */
bool is_traced(size_t request, int32_t lane);

/** Prints that lane's TRACE_COLUMNS, and ends the row. */
void write_traced_lane(FILE *rows, size_t request, int32_t lane);
