/** @file
 * The kernels that the planner chooses among. kernel_table.def lists the library's.
 */
#pragma once

#include "common/batch.h"
#include "common/cuda_c.h"

// [cluster]
/** The blocks of a cluster. */
typedef struct {
  int32_t down, across; ///< Its tiles: 1, 2 or 4 each way. Neighbours share loads, by multicast.
  int32_t slices;       ///< The blocks that share the K of each tile.
} ClusterShape;

enum { MOST_CLUSTER_BLOCKS = 8 /**< All that CUDA promises on every GPU that has clusters. */ };
// [cluster]

#define ONE_BLOCK ((ClusterShape){1, 1, 1}) ///< No cluster at all.

static __host__ __device__ __forceinline__ int32_t cluster_blocks(ClusterShape cluster) {
  return cluster.down * cluster.across * cluster.slices;
}

enum { RASTER_TILES = 16 /**< The height of a raster group. */ };

/** Whether a work tile loads more of A than of B, if each of its tiles loads so much. */
static __host__ __device__ __forceinline__ bool is_tall(int32_t of_a, int32_t of_b,
                                                        ClusterShape cluster) {
  return of_a * cluster.down > of_b * cluster.across;
}

/** Where the sums of a kernel's slices of K can meet. */
typedef enum { NEVER_SPLITS, SPLITS_IN_WORKSPACE, SPLITS_IN_CLUSTER } Split;

/** What a family exports, once it is compiled for a type and a tile. */
typedef struct {
  /** NULL if the toolkit could not assemble it. The batch must not be empty. */
  bool (*launch)(const Batch *batch, ClusterShape cluster);
  Form form;                 ///< The type that it multiplies,
  QuantizationScheme scheme; ///< and how that is quantized.
  int32_t a_bits, b_bits;    ///< The widths of an element.
  int32_t tile_m, tile_n, tile_k;
  int32_t blocks_per_sm;
  const char *family;
  Multiplier multiplier;
  size_t shared_bytes; ///< For each block.
  int32_t stages;      ///< That the TMA fills, or 0.
  bool multicasts;
  bool transposes_a, transposes_b; ///< Whether it reads one that does not lie along K.
  Split split;
  bool swapped, persistent;
} KernelInstance;

#ifdef QUANTIZED_LAYER
#define TYPE_SCHEME QUANTIZED_LAYER
#else
#define TYPE_SCHEME SCHEME_BARE ///< That of the type that was included first, if any.
#endif

/** The fields of that which are the same in every family. */
#define TYPE_AND_TILE                                                                              \
  .form = TYPE_FORM, .scheme = TYPE_SCHEME, .a_bits = A_BITS, .b_bits = B_BITS, .tile_m = TILE_M,  \
  .tile_n = TILE_N, .tile_k = TILE_K, .blocks_per_sm = BLOCKS_PER_SM

// [costs]
/** A row's own costs, in microseconds. */
typedef struct {
  double launch;
  double tile; ///< For each tile,
  double step; ///< and for each 128 bytes along its K.
} Costs;
// [costs]

/** A kernel, the GPUs on which it is offered, and its price. */
typedef struct {
  const KernelInstance *kernel;
  Architecture oldest, newest;
  Costs costs;
  int32_t line; ///< In kernel_table.def, or 0.
} KernelRow;

/** Some rows. Plans are remembered, so a table must never change. */
typedef struct {
  const KernelRow *rows;
  int32_t count;
} KernelTable;

/** The library's own. */
extern const KernelTable library_kernels;
