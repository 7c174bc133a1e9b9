/** @file
 * The columns of `--counts` and `--trace`. docs/inspector.md describes them.
 *
 * Version 1 of each. A column may be added at the end, but never changed. `passes` are wavefronts.
 */
#pragma once

/** What begins a row of either. */
#define RUN_COLUMNS "chapter,variant,out_type,m,n,k,"

/** The columns that every file of counts has, ... */
#define FIRST_COUNTS_HEADER                                                                        \
  RUN_COLUMNS "file,line,function,memory,operation,requests,bytes,sectors,"                        \
              "ideal_sectors,passes,conflicts,products,ops_per_byte"

/** ... and those that a new one gets. */
#define COUNTS_HEADER                                                                              \
  FIRST_COUNTS_HEADER ",merged_requests,merged_passes,merged_conflicts,idle_lanes,l1_passes,"      \
                      "plain_products,h100_limit_tops,limited_by"

/** A trace's. `pass` is the wavefront that serves the lane. */
#define TRACE_HEADER                                                                               \
  RUN_COLUMNS "file,line,function,operation,warp,request,lane,memory,offset,bytes,row,col,"        \
              "elements,pass,cost,ideal"
