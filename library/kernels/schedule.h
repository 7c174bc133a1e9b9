/** @file
 * The tile scheduler of every family: from a work tile's number to its place in a batch, or in the
 * groups of a grouped GEMM. A work tile is a tile for each block of a cluster.
 *
 * Define TILE_M and TILE_N first.
 */
#pragma once

#include "common/isa/grid_dependency.h"
#include "library/kernel_table.h"
#include "library/kernels/entries.h"

// [tile]
/** One block's tile of D. */
typedef struct {
  alignas(16) int32_t entry;
  int32_t row, col; ///< Of its top left. A group's rows count from the top of the whole of D.
  int32_t row_end;  ///< Where its entry or group ends. 0 if there is no such tile.
} Tile;
// [tile]

/** `count` ÷ `blocks`, which is 1, 2 or 4. A true division would delay every kernel's start. */
static __host__ __device__ __forceinline__ uint32_t per_block(uint32_t count, int32_t blocks) {
  return count >> blocks / 2;
}

/** How many work tiles hold so many tiles in a line, with `blocks` to each. */
static __host__ __device__ __forceinline__ uint32_t in_clusters(uint32_t tiles, int32_t blocks) {
  return per_block(tiles + (uint32_t)blocks - 1, blocks);
}

static __host__ __device__ __forceinline__ uint32_t work_down(int32_t rows, ClusterShape cluster) {
  return in_clusters((uint32_t)(rows + TILE_M - 1) / TILE_M, cluster.down);
}

static __host__ __device__ __forceinline__ uint32_t work_across(int32_t n, ClusterShape cluster) {
  return in_clusters((uint32_t)(n + TILE_N - 1) / TILE_N, cluster.across);
}

/** How many work tiles there are. Only the GPU knows that of groups, so for them it is the most
 * that there can be: each may end in one that is nearly empty.
 */
static inline int64_t most_work(const Batch *batch, ClusterShape cluster) {
  const int64_t down = work_down(batch->problem.m, cluster);
  const int64_t count = batch->spacing.count;
  const int64_t rows =
      batch->spacing.group_rows ? min(down + count - 1, (int64_t)batch->problem.m) : down * count;
  return rows * work_across(batch->problem.n, cluster);
}

/** A block's place in its cluster. Ranks count down, then across, and then along K. */
typedef struct {
  int32_t row, col, slice;
} BlockPlace;

static __device__ __forceinline__ BlockPlace place_in_cluster(ClusterShape cluster) {
  const uint32_t column = per_block(blockIdx.x, cluster.down);
  const uint32_t layer = per_block(column, cluster.across);
  return (BlockPlace){(int32_t)blockIdx.x & (cluster.down - 1),
                      (int32_t)column & (cluster.across - 1),
                      (int32_t)(layer % (uint32_t)cluster.slices)};
}

// [groups]
/** A group, and all that comes before it. Begin with zeros. */
typedef struct {
  int32_t group, first_row;
  uint32_t first_work;
} GroupCursor;

/** Moves on to the group that holds work tile `work`, and gives its rows; or 0, if none does. */
static __device__ __forceinline__ int32_t seek_group(GroupCursor *cursor, const Batch *batch,
                                                     ClusterShape cluster, uint32_t work) {
  const uint32_t across = work_across(batch->problem.n, cluster);
  grid_dependency_wait(); // the kernel before may be writing the counts
#pragma unroll 1
  for (; cursor->group < batch->spacing.count; ++cursor->group) {
    const int32_t left = batch->problem.m - cursor->first_row;
    const int32_t rows = min(max(batch->spacing.group_rows[cursor->group], 0), left);
    const uint32_t next_work = cursor->first_work + work_down(rows, cluster) * across;
    if (work < next_work) {
      return rows;
    }
    cursor->first_row += rows;
    cursor->first_work = next_work;
  }
  return 0;
}
// [groups]

/** Chapter 13's raster order, in a grid of `rows` by `cols`: down each column of a raster group. */
static __device__ __forceinline__ Coord in_raster_order(uint32_t work, uint32_t rows, uint32_t cols,
                                                        uint32_t raster_rows) {
  const uint32_t raster = work < raster_rows * cols ? 0 : work / (raster_rows * cols);
  const uint32_t height = min(raster_rows, rows - raster * raster_rows);
  work -= raster * raster_rows * cols;
  return coord2((int32_t)(raster * raster_rows + work % height),
                (int32_t)(raster % 2 == 0 ? work / height : cols - 1 - work / height));
}

// [order]
/** Where a work tile lies, among so many down and across. Neighbours in the order should have the
 * larger of their two loads in common, so for tall work tiles the raster groups are transposed.
 */
static __device__ __forceinline__ Coord place_of_work(uint32_t work, uint32_t down, uint32_t across,
                                                      ClusterShape cluster) {
  const bool tall = is_tall(TILE_M * A_BITS, TILE_N * B_BITS, cluster);
  const Coord place =
      in_raster_order(work, tall ? across : down, tall ? down : across,
                      in_clusters(RASTER_TILES, tall ? cluster.across : cluster.down));
  return tall ? coord2(place.at[COL], place.at[ROW]) : place;
}
// [order]

/** This block's tile of work tile `work`, which must be no less than the cursor's last. Work goes
 * through the entries in turn.
 */
static __device__ __forceinline__ Tile find_tile(GroupCursor *cursor, const Batch *batch,
                                                 ClusterShape cluster, uint32_t work) {
  const uint32_t across = work_across(batch->problem.n, cluster);
  Tile tile = {0, 0, 0, 0};
  int32_t rows = batch->problem.m;
  if (batch->spacing.group_rows) {
    rows = seek_group(cursor, batch, cluster, work);
    tile = (Tile){cursor->group, cursor->first_row, 0, 0};
    work -= cursor->first_work;
  } else if (batch->spacing.count > 1 || work >= work_down(rows, cluster) * across) {
    tile.entry = (int32_t)(work / (work_down(rows, cluster) * across));
    work %= work_down(rows, cluster) * across;
  }
  if (tile.entry >= batch->spacing.count) {
    return tile;
  }
  const Coord own = place_of_work(work, work_down(rows, cluster), across, cluster);
  const BlockPlace place = place_in_cluster(cluster);
  tile.row_end = tile.row + rows;
  tile.row += (own.at[ROW] * cluster.down + place.row) * TILE_M;
  tile.col = (own.at[COL] * cluster.across + place.col) * TILE_N;
  return tile;
}

/** The same, in a kernel that has a cluster for each work tile. */
static __device__ __forceinline__ Tile tile_of_block(const Batch *batch, ClusterShape cluster) {
  GroupCursor cursor = {0, 0, 0};
  return find_tile(&cursor, batch, cluster, blockIdx.x / (uint32_t)cluster_blocks(cluster));
}

/** The problem that a tile is part of. A group's is all the rows up to its own last. */
static __device__ __forceinline__ Gemm problem_of_tile(const Batch *batch, Tile tile) {
  Gemm problem = entry_of(&batch->problem, &batch->spacing, tile.entry, A_BITS, B_BITS);
  problem.m = tile.row_end;
  return problem;
}
