#include "library/cost_model.h"

#include "library/kernels/occupancy.h"

#include <string.h>

enum { LINE_BYTES = 128 /* of the cache, and of a step along K */ };

Circumstances circumstances_of(const Batch *batch, Gpu gpu) {
  const Gemm *problem = &batch->problem;
  const int32_t row_bytes = problem->k * in_bytes(batch->form.type) | LINE_BYTES;
  const int32_t size = out_bytes(problem->out_type);
  Circumstances given = {problem->k,
                         batch->spacing.count,
                         batch->spacing.group_rows != NULL,
                         size,
                         row_bytes % 16 == 0 ? row_bytes & -row_bytes
                                             : LINE_BYTES, // or it is packed
                         problem->n % (LINE_BYTES / size) == 0,
                         gpu.sm_count,
                         {{0}}};
  if (gpu.has == SM_90A) {
    static _Thread_local int32_t resident[2][MOST_CLUSTER_BLOCKS + 1];
    static _Thread_local int32_t of_gpu;
    if (resident[0][1] == 0 || of_gpu != gpu.number) {
      count_resident_clusters(resident);
      of_gpu = gpu.number;
    }
    memcpy(given.resident, resident, sizeof resident);
  }
  return given;
}

int64_t work_count(const Circumstances *given, const Piece *piece) {
  const int64_t rows = piece->size.at[ROW];
  const int64_t height = (int64_t)piece->kernel->tile_m * piece->cluster.down;
  const int64_t width = (int64_t)piece->kernel->tile_n * piece->cluster.across;
  // A group's last tile is half full on average, unless the groups are smaller than that.
  const int64_t groups = min((int64_t)given->entries, rows);
  const int64_t down = given->grouped ? max(divide_up(rows + groups * height / 2, height), groups)
                                      : divide_up(rows, height) * given->entries;
  return down * divide_up(piece->size.at[COL], width);
}

int32_t resident_count(const Circumstances *given, const Piece *piece) {
  const int32_t blocks = cluster_blocks(piece->cluster);
  const int32_t per_sm = piece->kernel->blocks_per_sm;
  return blocks == 1 ? given->sm_count * per_sm
                     : max(given->resident[per_sm > 1][blocks] * max(per_sm, 2) / 2, 1);
}

// What a launch amounts to. Counts of work are of work tiles.
typedef struct {
  double entries, m, n;  // in one entry, or an average group
  double work, at_once;  // all of it, and what is in a full wave
  double waves, per_sm;  // the second counts blocks that share an SM as if they took turns
  double useful_waves;   // if no tile hung over an edge, and no SM were idle
  double steps;          // for each block
  double tile_m, tile_n; // what is loaded for one
  double b_lines;        // the second, in lines for each line of A
  double straddling;     // the share of rows of a step that lie in two lines of the cache
  double d_megabytes;    // more, if its rows straddle lines
} Launch;

// The work of groups is a guess, so no plan may count on its filling the last wave.
static double wave_count(const Circumstances *given, int64_t work, int32_t resident) {
  return given->grouped ? fmax((double)work / resident + 0.5, 1)
                        : (double)divide_up(work, resident);
}

static Launch launch_of(const SharedCosts *costs, const Circumstances *given, const Piece *piece) {
  const KernelInstance *kernel = piece->kernel;
  const int64_t passes = piece->slice_k > 0 ? divide_up(given->k, piece->slice_k) : 1;
  const int64_t work = work_count(given, piece) * passes;
  const int32_t resident = resident_count(given, piece);
  const double m = (double)piece->size.at[ROW] / (given->grouped ? given->entries : 1);
  const double elements = given->entries * m * piece->size.at[COL] * (double)passes;
  const int32_t area =
      kernel->tile_m * piece->cluster.down * kernel->tile_n * piece->cluster.across;
  return (Launch){given->entries,
                  m,
                  piece->size.at[COL],
                  (double)work,
                  fmin((double)work, resident),
                  wave_count(given, work, resident),
                  wave_count(given, work * kernel->blocks_per_sm, resident),
                  elements / area / resident,
                  (double)divide_up(divide_up(given->k, LINE_BYTES * 8 / kernel->a_bits),
                                    passes * piece->cluster.slices),
                  given->grouped ? kernel->tile_m : fmin(kernel->tile_m, m),
                  fmin(kernel->tile_n, piece->size.at[COL]),
                  fmin(kernel->tile_n, piece->size.at[COL]) * kernel->b_bits / kernel->a_bits,
                  1 - (double)given->pitch_alignment / LINE_BYTES,
                  elements * given->out_bytes * 1e-6 *
                      (given->aligned_d ? 1 : 1 + costs->d_straddling)};
}

// How many of `choices` are among so many picks. It is never more than either.
static double distinct(double choices, double picks) {
  return choices * picks / sqrt(choices * choices + picks * picks - 1);
}

// The work tiles of an entry, down or across.
typedef struct {
  double count;
  double in_raster; // the most that a raster group holds
  double lines;     // that each loads for a step
} Side;

// [fabric]
// Requests for one line that come from one GPC at nearly the same time share a trip to L2. So what
// counts is how many different tiles of A and B its blocks want.
static double fabric_us(const SharedCosts *costs, const Circumstances *given, const Launch *launch,
                        const Piece *piece) {
  const KernelInstance *kernel = piece->kernel;
  const ClusterShape cluster = piece->cluster;
  const double in_entry = launch->work / launch->entries;
  const double across = ceil(launch->n / (launch->tile_n * cluster.across));
  const Side of_a = {fmax(in_entry / across, 1), (double)RASTER_TILES / cluster.down,
                     cluster.down * launch->tile_m};
  const Side of_b = {across, (double)RASTER_TILES / cluster.across,
                     cluster.across * launch->b_lines};
  const bool tall =
      is_tall(kernel->tile_m * kernel->a_bits, kernel->tile_n * kernel->b_bits, cluster);
  const Side fast = tall ? of_b : of_a; // it changes from each work tile to the next
  const Side slow = tall ? of_a : of_b;
  const double fast_tiles = fmin(fast.count, fast.in_raster);
  const double slow_tiles = fmax(fmin(slow.count, launch->at_once / fast_tiles), 1);
  const double in_gpc = fmax(launch->at_once / costs->gpcs, 1);
  // Large groups are kept in step, by keeps_in_step(). Blocks that have small ones drift apart.
  const bool drifts = given->grouped && piece->size.at[ROW] / kernel->tile_m <= given->entries;
  const double in_step = drifts ? costs->groups_in_step : 1;
  const double sharers = fmax(in_gpc * in_step * fmin(in_entry / launch->at_once, 1), 1);
  // Neighbours in the order meet more often than by chance, and single blocks most of all.
  const double meeting = cluster_blocks(cluster) == 1 ? costs->pairing : costs->cluster_pairing;
  const double pairing = 1 + meeting * (1 - 1 / fast.count);
  const double lines = distinct(fast_tiles, sharers) * fast.lines +
                       distinct(slow_tiles, fmax(sharers / pairing, 1)) * slow.lines;
  const double waves = (launch->waves + launch->work / launch->at_once) / 2;
  return waves * launch->steps * in_gpc / sharers * cluster.slices * lines * LINE_BYTES * 1e-6 *
         costs->fabric * (1 + costs->fabric_straddling * launch->straddling);
}
// [fabric]

static double fourth_power(double x) {
  return x * x * x * x;
}

// [limits]
// The main loops. Any of five things may limit them, and two that are close do so together.
static double loop_us(const SharedCosts *costs, const Costs *own, const Circumstances *given,
                      const Piece *piece, const Launch *launch) {
  const KernelInstance *kernel = piece->kernel;
  const ClusterShape cluster = piece->cluster;
  // The more work the GPU does at once, the lower its clock. And with no TMA to load for it, or
  // with weights to unpack, a block needs others on its SM to hide its waits.
  const double each_absent = kernel->stages == 0             ? costs->absent_block
                             : kernel->scheme == SCHEME_INT4 ? costs->absent_int4_block
                                                             : 0;
  const double absent = fmax(kernel->blocks_per_sm - launch->per_sm, 0);
  const double busy = launch->useful_waves * kernel->blocks_per_sm;
  const double multiplying =
      launch->steps * own->step * (launch->per_sm + costs->power * busy + each_absent * absent);
  const double early_d = launch->d_megabytes * (1 - launch->at_once / launch->work);
  const double operands =
      launch->entries * given->k * (launch->m * kernel->a_bits + launch->n * kernel->b_bits) / 8e6;
  const double memory = (operands + early_d) * costs->dram;
  const double fabric = fabric_us(costs, given, launch, piece) + early_d * costs->fabric_store;
  double sum = fourth_power(multiplying) + fourth_power(memory) + fourth_power(fabric);
  if (kernel->stages > 0) {
    const double rows = launch->tile_m / cluster.across + launch->b_lines / cluster.down;
    const double slowing = 1 + costs->tma_straddling * launch->straddling +
                           (given->pitch_alignment < 32 ? costs->tma_half_sectors : 0);
    const double issuing = launch->per_sm * launch->steps * rows * 1e-3 * costs->tma_row * slowing;
    const int32_t stage_steps = kernel->tile_k * kernel->a_bits / (8 * LINE_BYTES);
    const double waiting =
        launch->waves * launch->steps * costs->latency / ((kernel->stages - 1) * stage_steps);
    sum += fourth_power(issuing) + fourth_power(waiting);
  }
  return sqrt(sqrt(sum));
}
// [limits]

// [estimate]
static double launch_us(const SharedCosts *costs, const Costs *own, const Circumstances *given,
                        const Piece *piece) {
  const Launch launch = launch_of(costs, given, piece);
  const int32_t blocks = cluster_blocks(piece->cluster);
  const int32_t slices = piece->cluster.slices;
  const int32_t room = piece->kernel->blocks_per_sm;
  const double starting = own->launch +
                          (room > 1 && 2 * launch.per_sm > room ? costs->crowded : 0) +
                          (blocks > 1 ? costs->cluster : 0) + blocks * costs->cluster_block +
                          launch.at_once * blocks / given->sm_count * costs->block_start;

  // No main loop hides the last wave's stores; nor any wave's, unless the kernel is persistent.
  const double million_sums = fmin(launch.tile_m, launch.m) * launch.tile_n * 1e-6;
  const double storing = (piece->kernel->persistent ? 1 : launch.waves) * million_sums *
                             given->out_bytes / slices * costs->sm_store +
                         launch.d_megabytes * launch.at_once / launch.work * costs->last_store;
  const double reducing =
      slices > 1           ? launch.waves * (costs->reduction +
                                   4 * million_sums * (slices - 1) / slices * costs->cluster_load)
      : piece->slice_k > 0 ? costs->second_launch + launch.d_megabytes * costs->dram
                           : 0;
  return starting + launch.waves * own->tile + loop_us(costs, own, given, piece, &launch) +
         storing + reducing;
}
// [estimate]

double estimate(const SharedCosts *costs, const Costs *own, const Circumstances *given,
                const Piece *piece) {
  if (piece->slice_k > 0 && given->entries > 1) { // those go one at a time
    Circumstances one = *given;
    one.entries = 1;
    return given->entries * launch_us(costs, own, &one, piece);
  }
  return launch_us(costs, own, given, piece);
}
