// Making a plan: estimate the time of every way, and keep the least.
#include "library/planner.h"

#include "library/kernels/split_k.h"

#include <string.h>

static const double launch_us = 3, bytes_per_us = 2.7e6;

enum { LARGEST_SPLIT_TILE = 128 * 128 }; // which holds partial sums to 64 KiB for each SM

// What is the same for every piece of one problem.
typedef struct {
  const KernelTable *table;
  Form form;
  Gpu gpu;
  Ban ban;
  int32_t k, entries;
  int64_t largest_tile; // in elements of D
  bool plain, aligned;  // whether D is s32 with no C; and its rows, at multiples of 16 bytes
  bool straddles;       // whether unpadded rows of A and B, or of D, would begin within a line
} Setting;

static int64_t divide_up(int64_t a, int64_t b) {
  return (a + b - 1) / b;
}

// A work tile is a tile, or a cluster's tiles.
static Coord work_tile(const KernelInstance *kernel) {
  return coord2(kernel->tile_m * kernel->cluster_blocks, kernel->tile_n);
}

static int64_t work_count(const KernelInstance *kernel, Coord size) {
  const Coord work = work_tile(kernel);
  return divide_up(size.at[ROW], work.at[ROW]) * divide_up(size.at[COL], work.at[COL]);
}

// The costs are for an SM, however many blocks share it.
static int32_t wave_size(const KernelInstance *kernel, Gpu gpu) {
  return max(gpu.sm_count / kernel->cluster_blocks, 1);
}

// [suits]
static bool suits(const KernelRow *row, Form form, Gpu gpu) {
  const KernelInstance *kernel = row->kernel;
  return kernel->form.type == form.type && kernel->form.a_unsigned == form.a_unsigned &&
         row->oldest <= gpu.has && gpu.has <= row->newest;
}
// [suits]

// Where the toolkit could not assemble a type's kernels for Hopper, it passes for an Ampere.
static Gpu as_built(const KernelTable *table, Form form, Gpu gpu) {
  for (int32_t i = 0; i < table->count; ++i) {
    if (!table->rows[i].kernel->launch && suits(&table->rows[i], form, gpu)) {
      gpu.has = SM_80;
    }
  }
  return gpu;
}

const KernelInstance *largest_kernel(const KernelTable *table, Form form, Gpu gpu) {
  gpu = as_built(table, form, gpu);
  const KernelInstance *largest = table->rows[0].kernel;
  int64_t most = 0;
  for (int32_t i = 0; i < table->count; ++i) {
    const KernelInstance *kernel = table->rows[i].kernel;
    if (suits(&table->rows[i], form, gpu) && coord_count(work_tile(kernel)) > most) {
      largest = kernel;
      most = coord_count(work_tile(kernel));
    }
  }
  return largest;
}

// [estimate]
static double estimate(const Setting *setting, const Costs *costs, const Piece *piece) {
  const KernelInstance *kernel = piece->kernel;
  const int32_t k = piece->slice_k > 0 ? piece->slice_k : setting->k;
  const int64_t slices = piece->slice_k > 0 ? divide_up(setting->k, k) : 1;
  const int32_t together = slices == 1 && kernel->takes_batch ? setting->entries : 1;

  const int64_t work = work_count(kernel, piece->size) * slices * together;
  const double waves = (double)divide_up(work, wave_size(kernel, setting->gpu));
  const double step = costs->step * (setting->straddles ? costs->straddling : 1);
  const double each = costs->tile + step * (double)divide_up(k, 128 * 8 / kernel->a_bits);
  const double working = costs->launch + waves * each;

  const double bits = (double)piece->size.at[ROW] * kernel->a_bits + // for each k
                      (double)piece->size.at[COL] * kernel->b_bits;
  const double sums = 4 * (double)coord_count(piece->size) * (double)slices;
  const double moving = launch_us + together * (bits / 8 * setting->k + sums) / bytes_per_us;
  const double finishing = slices > 1 ? launch_us + sums / bytes_per_us : 0;

  // Working and moving overlap, but not quite.
  const double once = fmax(working, moving) + 0.1 * fmin(working, moving) + finishing;
  return once * setting->entries / together;
}
// [estimate]

// A kernel for unaligned rows must cost what its twin does, so that the workspace does not depend
// on where D is.
static bool is_offered(const Setting *setting, const KernelRow *row, Coord size) {
  const KernelInstance *kernel = row->kernel;
  const bool unaligned = setting->plain && (!setting->aligned || size.at[COL] % 4 != 0);
  return suits(row, setting->form, setting->gpu) && (unaligned || !kernel->unaligned_rows) &&
         !(setting->ban == BAN_FEW_ROWS && strcmp(kernel->family, "few_rows") == 0) &&
         !(setting->ban == BAN_SMALL_TILES &&
           coord_count(work_tile(kernel)) < setting->largest_tile);
}

// More slices than fill one wave would only add waves. Floats are never split, since their callers
// may count on needing no workspace.
static int32_t most_slices(const Setting *setting, const KernelInstance *kernel, Coord size) {
  if (!kernel->takes_batch || setting->form.type != IN_S8 ||
      kernel->tile_m * kernel->tile_n > LARGEST_SPLIT_TILE || setting->ban == BAN_SPLIT ||
      setting->ban == BAN_SMALL_TILES) {
    return 1;
  }
  const int64_t room = wave_size(kernel, setting->gpu) / work_count(kernel, size);
  return max((int32_t)room, setting->ban == BAN_WHOLE_K ? 2 : 1);
}

// [choose]
static Piece best_piece(const Setting *setting, Coord corner, Coord size) {
  const int32_t fewest = setting->ban == BAN_WHOLE_K ? 2 : 1;
  Piece best = {.us = (double)INFINITY};
  for (int32_t i = 0; i < setting->table->count; ++i) {
    const KernelRow *row = &setting->table->rows[i];
    int32_t slices = is_offered(setting, row, size) ? most_slices(setting, row->kernel, size) : 0;
    for (; slices >= fewest; slices /= 2) {
      const int64_t slice_k = divide_up(setting->k, (int64_t)slices * SLICE_UNIT) * SLICE_UNIT;
      Piece piece = {corner, size, row->kernel, slice_k < setting->k ? (int32_t)slice_k : 0, 0};
      piece.us = estimate(setting, &row->costs, &piece);
      best = piece.us < best.us ? piece : best;
    }
  }
  return best;
}
// [choose]

static double time_of(const Plan *plan) {
  return plan->pieces[0].us + plan->pieces[1].us + plan->pieces[2].us;
}

// [cut]
static Plan cut_at(const Setting *setting, Coord all, Coord large) {
  const Coord rest = coord_sub(all, large);
  const Coord corners[] = {coord2(0, 0), coord2(0, large.at[COL]), coord2(large.at[ROW], 0)};
  const Coord sizes[] = {large, coord2(all.at[ROW], rest.at[COL]),
                         coord2(rest.at[ROW], large.at[COL])};
  Plan plan = {.count = 0};
  for (int i = 0; i < 3; ++i) {
    if (coord_count(sizes[i]) > 0) {
      plan.pieces[plan.count++] = best_piece(setting, corners[i], sizes[i]);
    }
  }
  return plan;
}

Plan make_plan(const KernelTable *table, const Batch *batch, Gpu gpu, Ban ban) {
  const Gemm *problem = &batch->problem;
  const Coord all = coord2(problem->m, problem->n);
  if (coord_count(all) == 0 || batch->spacing.count == 0) {
    return (Plan){.count = 0};
  }
  const KernelInstance *largest = largest_kernel(table, batch->form, gpu);
  const Coord work = work_tile(largest);
  const Setting setting = {table,
                           batch->form,
                           as_built(table, batch->form, gpu),
                           ban,
                           problem->k,
                           batch->spacing.count,
                           coord_count(work),
                           problem->out_type == OUT_S32 && problem->beta == 0,
                           problem->ldc % 4 == 0 && (uintptr_t)problem->d % 16 == 0,
                           problem->k % (128 * 8 / largest->a_bits) != 0 || problem->n % 32 != 0};
  Plan best = cut_at(&setting, all, all);

  // Try to leave the largest tiles nothing but whole waves, by taking off a few columns of them,
  // and then as many rows as it needs.
  const int64_t wave = wave_size(largest, gpu);
  const int64_t whole = work_count(largest, all) / wave * wave;
  const int64_t across = divide_up(all.at[COL], work.at[COL]);
  const bool cuts = whole > 0 && ban != BAN_CUT && ban != BAN_SMALL_TILES;
  for (int64_t cols = across; cuts && cols > 0 && cols > across - 3; --cols) {
    const int64_t rows = whole / cols;
    const Coord large = coord2((int32_t)fmin((double)(rows * work.at[ROW]), all.at[ROW]),
                               (int32_t)fmin((double)(cols * work.at[COL]), all.at[COL]));
    const Plan plan = cut_at(&setting, all, large);
    best = time_of(&plan) < time_of(&best) ? plan : best;
  }
  return best;
}
// [cut]
