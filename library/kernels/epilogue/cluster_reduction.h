/** @file
 * Split K in a cluster. Each block lays the sums of its slice in its own shared memory. Then each
 * takes a share of the tile, adds that up from all of them, and stores it.
 *
 * Define TILE_M, TILE_N, BLOCK_THREADS and PARTIAL_PADDING first.
 */
#pragma once

#include "common/isa/cluster.h"
#include "common/isa/distributed_shared.h"
#include "library/kernels/epilogue/output_op.h"
#include "library/kernels/schedule.h"

enum {
  ROW_THREADS = TILE_N / FRAGMENT_WORDS,   ///< A thread keeps to four columns,
  PASS_ROWS = BLOCK_THREADS / ROW_THREADS, ///< and so the block takes so many rows in a pass.
  PASSES = (TILE_M + PASS_ROWS - 1) / PASS_ROWS,
};

/** One block's sums, in the order that they have in D. */
typedef struct {
  alignas(16) Accumulator at[TILE_M][TILE_N + PARTIAL_PADDING];
} PartialTile;

/** The rank of the block that has the same tile as this one, and another slice of K. */
static __device__ __forceinline__ int32_t rank_of_slice(ClusterShape cluster, int32_t slice) {
  const BlockPlace place = place_in_cluster(cluster);
  return (slice * cluster.across + place.col) * cluster.down + place.row;
}

/** One thread's share of a tile: four columns of every so many rows. */
typedef struct {
  const PartialTile *partial;
  ClusterShape cluster;
  Coord origin;       ///< Of the tile in D.
  int32_t row, col;   ///< Of its first vector in the tile.
  int32_t apart, end; ///< From one of its rows to the next, and where they end.
} Share;

// [sum]
/** The sums of `count` of its rows, from `first` on, over all of K. Every load is under way before
 * the first is used. The slices are added in order, so floats give the same bits every time.
 *
 * `most` is a constant, and no less than the slices.
 */
BULKY_INLINE void sum_slices(ByteFragment *sums, int count, int most, const Share *share,
                             int32_t first) {
  ByteFragment parts[2 * MOST_CLUSTER_BLOCKS];
#pragma unroll
  for (int i = 0; i < count * most; ++i) {
    const int32_t row = first + i / most * share->apart;
    parts[i] = (ByteFragment){{0}};
    if (row < share->end && most == 1) {
      parts[i] = load_fragment(SHARED, 16, (const int8_t *)&share->partial->at[row][share->col]);
    } else if (row < share->end && i % most < share->cluster.slices) {
      const uint4 part = load_from_block(&share->partial->at[row][share->col],
                                         rank_of_slice(share->cluster, i % most));
      parts[i] = (ByteFragment){{part.x, part.y, part.z, part.w}};
    }
  }
#pragma unroll
  for (int i = 0; i < count * most; ++i) {
    sums[i / most] = i % most == 0 ? parts[i] : add_accumulators(sums[i / most], parts[i]);
  }
}
// [sum]

/** Stores a share as alpha·sum, in aligned rows, `count` rows at a time. */
BULKY_INLINE void store_plain(int count, int most, const Gemm *problem,
                              const LinearScaling *scaling, const Share *share) {
  const int size = is_narrow(problem) ? NARROW_BYTES : 4;
  const Coord first = coord_add(share->origin, coord2(share->row, share->col));
  const int64_t apart = (int64_t)share->apart * problem->ldc * size;
  int8_t *to = (int8_t *)problem->d + offset_of(first, problem->ldc) * size;
#pragma unroll 1
  for (int32_t row = share->row; row < share->end; row += count * share->apart) {
    ByteFragment sums[MOST_CLUSTER_BLOCKS];
    sum_slices(sums, count, most, share, row);
#pragma unroll
    for (int i = 0; i < count; ++i, to += apart) {
      if (row + i * share->apart < share->end && size == 4) {
        store_piece(GLOBAL, 16, to, 0, plain_elements(4, scaling, sums[i]));
      } else if (row + i * share->apart < share->end) {
        store_piece(GLOBAL, 4 * NARROW_BYTES, to, 0,
                    plain_elements(NARROW_BYTES, scaling, sums[i]));
      }
    }
  }
}

/** The same with the whole epilogue, in elements of `size` bytes. */
BULKY_INLINE void store_fused(int size, const Gemm *problem, const LinearScaling *scaling,
                              const Share *share) {
  enum { COUNT = PASSES < 4 ? PASSES : 4 };
  const OutputVector columns = {coord_add(share->origin, coord2(0, share->col)), 0, FRAGMENT_WORDS};
  const FloatFragment col_scales = column_values(problem->col_scale, columns, 1.0F);
  const FloatFragment biases = column_values(problem->bias, columns, 0.0F);
#pragma unroll 1
  for (int32_t first = share->row; first < share->end; first += COUNT * share->apart) {
    float row_scales[COUNT];
    ByteFragment c[COUNT] = {{{0}}};
    ByteFragment sums[COUNT];
    int64_t bytes[COUNT];
#pragma unroll
    for (int i = 0; i < COUNT; ++i) {
      const int32_t row = first + i * share->apart;
      const Coord place = coord_add(columns.first, coord2(row, 0));
      bytes[i] = offset_of(place, problem->ldc) * size;
      row_scales[i] = row < share->end ? row_scale_of(problem, place.at[ROW]) : 0;
      if (row < share->end && problem->c) {
        load_piece(GLOBAL, 4 * size, (const int8_t *)problem->c + bytes[i], 0, &c[i]);
      }
    }
    if (share->cluster.slices == 1) {
      sum_slices(sums, COUNT, 1, share, first);
    }
#pragma unroll
    for (int i = 0; i < COUNT; ++i) {
      if (first + i * share->apart < share->end) {
        if (share->cluster.slices > 1) {
          sum_slices(&sums[i], 1, MOST_CLUSTER_BLOCKS, share, first + i * share->apart);
        }
        store_piece(GLOBAL, 4 * size, (int8_t *)problem->d + bytes[i], 0,
                    fused_elements(size, problem, scaling, sums[i], row_scales[i], col_scales,
                                   biases, c[i]));
      }
    }
  }
}

/** Stores this block's share of the tile at `origin`. The slices take its rows in rotation. */
static __device__ __forceinline__ void store_share(const Gemm *problem,
                                                   const LinearScaling *scaling, Coord origin,
                                                   const PartialTile *partial,
                                                   ClusterShape cluster) {
  const Coord thread = coord_from_index(threadIdx.x, coord2(0, ROW_THREADS));
  const Share share = {partial,
                       cluster,
                       origin,
                       thread.at[ROW] * cluster.slices + place_in_cluster(cluster).slice,
                       thread.at[COL] * FRAGMENT_WORDS,
                       PASS_ROWS * cluster.slices,
                       min(problem->m - origin.at[ROW], TILE_M)};
  const bool aligned = (problem->ldc | problem->n) % FRAGMENT_WORDS == 0 &&
                       is_aligned(problem->d, 16) && is_aligned(problem->c, 16);
  if (thread.at[ROW] >= PASS_ROWS || origin.at[COL] + share.col >= problem->n) {
    return;
  }
  if (!aligned) {
#pragma unroll 1
    for (int32_t row = share.row; row < share.end; row += share.apart) {
      ByteFragment sum;
      sum_slices(&sum, 1, MOST_CLUSTER_BLOCKS, &share, row);
      finish_vector(problem, scaling, coord_add(origin, coord2(row, share.col)), sum);
    }
  } else if (!is_plain(problem) && is_narrow(problem)) {
    store_fused(NARROW_BYTES, problem, scaling, &share);
  } else if (!is_plain(problem)) {
    store_fused(4, problem, scaling, &share);
  } else if (cluster.slices == 1) { // as many rows at a time as there are, or as registers allow
    store_plain(min((int)PASSES, 8), 1, problem, scaling, &share);
  } else if (cluster.slices == 2) {
    store_plain(min((PASSES + 1) / 2, 8), 2, problem, scaling, &share);
  } else if (cluster.slices <= 4) {
    store_plain(min((PASSES + 2) / 3, 4), 4, problem, scaling, &share);
  } else {
    store_plain(min((PASSES + 4) / 5, 2), MOST_CLUSTER_BLOCKS, problem, scaling, &share);
  }
}

// [reduce]
/** Every thread of the cluster calls this, once it has written its part of `partial`. */
static __device__ __forceinline__ void reduce_and_store(const Gemm *problem,
                                                        const LinearScaling *scaling, Coord origin,
                                                        const PartialTile *partial,
                                                        ClusterShape cluster) {
  if (cluster.slices == 1) {
    __syncthreads();
  } else {
    cluster_barrier();
  }
  store_share(problem, scaling, origin, partial, cluster);
  if (cluster.slices > 1) {
    cluster_sync(); // shared memory ends with the block, so it waits for its readers
  }
}
// [reduce]

/** The first of `steps` that belongs to a slice. They differ in length by one step at most. */
static __device__ __forceinline__ int32_t first_step(int32_t steps, int32_t slice,
                                                     ClusterShape cluster) {
  return (int32_t)((uint32_t)(steps * slice) / (uint32_t)cluster.slices);
}
