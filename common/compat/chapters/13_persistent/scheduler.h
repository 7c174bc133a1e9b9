/** @file
 * Layer 13, the scheduler: which tiles a block takes, and in what order.
 *
 * A job is a tile for each block of a cluster. The producer and the consumers each work the same
 * list out for themselves. Include settings.h first.
 */
#pragma once

#include "chapters/13_persistent/cluster_producer.h"

// [jobs]
/** How many jobs cover D, down and across. */
HOST_DEVICE_INLINE Coord job_grid(const Gemm *problem) {
  return tile_grid(problem, coord2(CLUSTER_BLOCKS * TILE_M, TILE_N));
}

/** The jobs are dealt out to the clusters like cards. This is our first, ... */
DEVICE_INLINE uint32_t first_job(void) {
  return blockIdx.x / CLUSTER_BLOCKS;
}

/** ... and this is the one after `job`, ... */
DEVICE_INLINE uint32_t next_job(uint32_t job) {
  return job + gridDim.x / CLUSTER_BLOCKS;
}

/** ... if there is such a job. */
DEVICE_INLINE bool is_job(const Gemm *problem, uint32_t job) {
  return job < (uint32_t)coord_count(job_grid(problem));
}

/** How many clusters to launch: the fewest that need no more rounds than the whole card would. */
static inline int64_t cluster_count(const Gemm *problem) {
  const int64_t jobs = coord_count(job_grid(problem));
  const int64_t resident = max(resident_blocks() / CLUSTER_BLOCKS, 1);
  if (jobs <= resident || !PERSISTENT) {
    return jobs;
  }
  if (!EVEN_SHARES) {
    return resident;
  }
  const int64_t rounds = (jobs + resident - 1) / resident;
  return (jobs + rounds - 1) / rounds;
}
// [jobs]

// [order]
/** The top left of this block's tile. Jobs go down a band of D, then on to its next column. */
DEVICE_INLINE Coord job_origin(const Gemm *problem, uint32_t job) {
  const Coord grid = job_grid(problem);
  const uint32_t band_jobs = BAND_JOBS * (uint32_t)grid.at[COL];
  const int32_t top = (int32_t)(job / band_jobs) * BAND_JOBS;
  const uint32_t height = (uint32_t)min(BAND_JOBS, grid.at[ROW] - top); // the last may be lower
  const int32_t row = top + (int32_t)(job % band_jobs % height);
  const bool leftward = ZIGZAG && job / band_jobs % 2 == 1;
  const int32_t along = (int32_t)(job % band_jobs / height);
  const int32_t col = leftward ? grid.at[COL] - 1 - along : along;
  return coord2((row * CLUSTER_BLOCKS + cluster_rank()) * TILE_M, col * TILE_N);
}
// [order]
