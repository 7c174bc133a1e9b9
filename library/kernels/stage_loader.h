/** @file
 * The producers of Hopper's families: they fill the ring from a batch in any layout, in a cluster
 * of any shape.
 */
#pragma once

#include "library/kernels/epilogue/terms.h"
#include "library/kernels/operand_maps.h"

static_assert(TILE_K * A_BITS == 8 * BOX_ROW_BYTES && A_BITS == B_BITS, "a step must fill a box");

/** One step along K, swizzled. A row is 128 bytes, whatever K that holds. */
typedef struct {
  alignas(1024) int8_t a[TILE_M * BOX_ROW_BYTES];
  alignas(1024) int8_t b[TILE_N * BOX_ROW_BYTES];
} Stage;

#include "library/kernels/ring.h"

enum {
  /** Halves that do not lie along K come in square boxes, so a tile must be whole boxes. */
  TRANSPOSES_A = A_BITS == 16 && TILE_M % TILE_K == 0,
  TRANSPOSES_B = B_BITS == 16 && TILE_N % TILE_K == 0,
};

/** What the producers and consumers work from. */
typedef struct {
  OperandMaps maps[2]; ///< Of A and B.
  Batch batch;
  ClusterShape cluster;
  OutputOp op; ///< So that it takes neither registers nor time.
  bool huge_d; ///< D is too large to stay in L2.
  bool sparse; ///< In the family sm90: there are no more blocks than SMs.
} Inputs;

/** How many steps cover K. */
static __device__ __forceinline__ int32_t step_count(const Inputs *inputs) {
  return (inputs->batch.problem.k + TILE_K - 1) / TILE_K;
}

/** How many blocks have the same slice of K, and so load for each other. */
static __device__ __forceinline__ int32_t layer_blocks(ClusterShape cluster) {
  return cluster.down * cluster.across;
}

/** A bit for each rank in the first column of a cluster's first slice, ... */
static __device__ __forceinline__ uint32_t first_column(ClusterShape cluster) {
  return (1U << cluster.down) - 1;
}

/** ... and in its first row. */
static __device__ __forceinline__ uint32_t first_row(ClusterShape cluster) {
  const uint32_t spaced = cluster.down == 1 ? 0xFF : cluster.down == 2 ? 0x55 : 0x11;
  return spaced & ((1U << layer_blocks(cluster)) - 1);
}

// [part]
/** What one block loads of a tile of A or B. If several blocks need the tile, each loads a share of
 * every box for them all.
 */
typedef struct {
  const TensorMap *map;
  bool transposed, multicast;
  int32_t entry, row; ///< Where the tile begins,
  int32_t byte;       ///< and where it goes in a stage.
  int32_t rows, room; ///< Of the stage: those that are filled, and all.
  int32_t skipped;    ///< The rows of a box that come before our share.
  uint32_t ranks;     ///< A bit for each of those blocks.
} Part;
// [part]

/** Blocks side by side need the same A, and blocks one above the other the same B. A group ends
 * anywhere, so its tiles are loaded whole.
 */
static __device__ __forceinline__ Part part_of(bool of_b, const Inputs *inputs,
                                               ClusterShape cluster, Tile tile) {
  const Batch *batch = &inputs->batch;
  const BlockPlace place = place_in_cluster(cluster);
  const int32_t first = place.slice * layer_blocks(cluster);
  const int32_t room = of_b ? TILE_N : TILE_M;
  const int32_t sharers = of_b ? cluster.down : cluster.across;
  const bool transposed =
      of_b ? TRANSPOSES_B && batch->form.b_row_major : TRANSPOSES_A && batch->form.a_column_major;
  const int32_t left = of_b ? batch->problem.n - tile.col : tile.row_end - tile.row;
  const int32_t inside = left <= 0                            ? 0
                         : !of_b && batch->spacing.group_rows ? room
                                                              : min(left, room);
  const int32_t box_rows = box_rows_for(transposed ? TILE_K : inside, sharers);
  const OperandMaps *maps = &inputs->maps[of_b];
  return (Part){transposed || inside == room ? &maps->whole : &maps->edge,
                transposed,
                sharers > 1,
                (of_b ? batch->spacing.b : batch->spacing.a) > 0 ? tile.entry : 0,
                of_b ? tile.col : tile.row,
                of_b ? (int32_t)offsetof(Stage, b) : 0,
                transposed ? (inside + TILE_K - 1) / TILE_K * TILE_K : box_rows * sharers,
                room,
                (of_b ? place.row : place.col) * box_rows,
                of_b ? first_column(cluster) << (first + place.col * cluster.down)
                     : first_row(cluster) << (first + place.row)};
}

// [load]
static __device__ __forceinline__ void load_box(int8_t *box, const Part *part, BoxPlace place,
                                                Mbarrier *full) {
  if (part->multicast) {
    tma_multicast_entry(&box[part->skipped * BOX_ROW_BYTES], part->map, place, full, part->ranks);
  } else {
    tma_load_entry(box, part->map, place, full);
  }
}

/** Loads a part for so many steps, from `k` on, each `stride` along K from the one before. */
static __device__ __forceinline__ void load_steps(RingPosition *at, const Part *part, int32_t steps,
                                                  int32_t k, int32_t stride) {
#pragma unroll 1
  for (; steps > 0; --steps, k += stride, step_along(at)) {
    int8_t *tile = (int8_t *)at->stage + part->byte;
    Mbarrier *full = &at->barriers->full;
    if (part->rows < part->room) {
      promise_unused(&tile[part->rows * BOX_ROW_BYTES],
                     (size_t)(part->room - part->rows) * BOX_ROW_BYTES);
    }
    acquire_stage(at, part->rows * BOX_ROW_BYTES);
    if (!part->transposed && part->rows > 0) {
      load_box(tile, part, (BoxPlace){part->entry, part->row + part->skipped, k}, full);
      continue;
    }
#pragma unroll 1
    for (int32_t top = 0; (TRANSPOSES_A || TRANSPOSES_B) && top < part->rows; top += TILE_K) {
      load_box(&tile[top * BOX_ROW_BYTES], part,
               (BoxPlace){part->entry, k + part->skipped, part->row + top}, full);
    }
  }
}
// [load]

// [prefetch]
/** While the kernel before is ending, memory has nothing to do. This gives it a part's first step.
 * A prefetch holds up the TMA for longer than a load. So more steps, or a wider tile, would lose;
 * and of all the clusters that need the part, only the `foremost` asks.
 */
static __device__ __forceinline__ void prefetch_first_step(const Part *part, bool foremost) {
  if (foremost && TILE_N <= 128 && !part->transposed && part->rows > 0) {
    tma_prefetch_entry(part->map, (BoxPlace){part->entry, part->row + part->skipped, 0});
  }
}
// [prefetch]

/** With K = 0 there is no A or B to map. */
static inline bool prepare_inputs(Inputs *inputs, const Batch *batch, ClusterShape cluster) {
  const Operand a = operand_a(batch);
  const Operand b = operand_b(batch);
  inputs->batch = *batch;
  inputs->cluster = cluster;
  inputs->op = output_op(batch);
  return batch->problem.k == 0 || (map_operand(&inputs->maps[0], &a, TILE_M, cluster.across) &&
                                   map_operand(&inputs->maps[1], &b, TILE_N, cluster.down));
}
