/** @file
 * The kernels that the planner chooses among. kernel_table.def lists the library's.
 */
#pragma once

#include "common/batch.h"

/** What a family exports, once it is compiled for a type and a tile. */
typedef struct {
  bool (*launch)(const Batch *batch); ///< NULL if the toolkit could not assemble it.
  Form form;                          ///< The type that it multiplies.
  int32_t a_bits, b_bits;             ///< The widths of an element.
  int32_t tile_m, tile_n, tile_k;
  int32_t blocks_per_sm;
  const char *family;
  Multiplier multiplier;
  size_t shared_bytes;    ///< For each block.
  int32_t cluster_blocks; ///< That go together, one above another.
  bool takes_batch;       ///< If not, it must be given one entry at a time.
  bool unaligned_rows;    ///< It is only for plain s32, in rows of D that are not aligned.
} KernelInstance;

/** The fields of that which are the same in every family. */
#define TYPE_AND_TILE                                                                              \
  .form = TYPE_FORM, .a_bits = A_BITS, .b_bits = B_BITS, .tile_m = TILE_M, .tile_n = TILE_N,       \
  .tile_k = TILE_K, .blocks_per_sm = BLOCKS_PER_SM

// [costs]
/** Microseconds, fitted to measurements on an H100. */
typedef struct {
  double launch;
  double tile;       ///< For each tile,
  double step;       ///< and for each 128 bytes along its K.
  double straddling; ///< How many times as long a step is, if rows straddle lines of the cache.
} Costs;
// [costs]

/** A kernel, the GPUs on which it is offered, and its price. */
typedef struct {
  const KernelInstance *kernel;
  Architecture oldest, newest;
  Costs costs;
} KernelRow;

/** Some rows. */
typedef struct {
  const KernelRow *rows;
  int32_t count;
} KernelTable;

/** The library's own. */
extern const KernelTable library_kernels;
