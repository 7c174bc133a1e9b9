// Making a plan: estimate the time of every way, and keep the least.
#include "chapters/14_split_k/plan.h"

#include "chapters/14_split_k/slices.h"

extern const Kernel few_rows_kernel, small_mma_kernel, mma_sync_kernel, async_copy_kernel,
    small_kernel, square_kernel, narrow_kernel, persistent_kernel, loose_kernel;

const Kernel *const signed_kernels[CHOICES] = {
    &few_rows_kernel, &small_mma_kernel, &mma_sync_kernel,   &async_copy_kernel, &small_kernel,
    &square_kernel,   &narrow_kernel,    &persistent_kernel, &loose_kernel};

// clang-format off
// [costs]
// Microseconds on an H100: for a launch; for each tile; and for each 128 of K in each tile.
static const struct {
  double launch, tile, step;
  double straddling;   // how many times as long a step is, if rows straddle lines of the cache
  Architecture newest; // later cards have something better
  int32_t cluster;     // blocks that go together, one above another
} costs[CHOICES] = {
    [FEW_ROWS]  = {3.2, 0.35, 0.100, 1,    SM_90A, 1}, //  16 ×  32
    [SMALL_MMA] = {3.5, 1.2,  0.550, 1,    SM_80,  1}, //  64 × 128
    [TURING]    = {3.0, 3.0,  1.400, 1,    SM_75,  1}, // 256 × 128, chapter 9
    [AMPERE]    = {4.5, 0.6,  0.550, 1,    SM_80,  1}, // 128 × 128, chapter 10
    [SMALL]     = {2.6, 2.2,  0.230, 1,    SM_90A, 1}, //  64 × 128
    [SQUARE]    = {2.2, 2.8,  0.365, 1.25, SM_90A, 1}, // 128 × 128
    [NARROW]    = {5.0, 0.4,  0.370, 1.25, SM_90A, 1}, // 128 × 128, chapter 13
    [WIDE]      = {6.3, 0.6,  0.620, 1,    SM_90A, 2}, // 128 × 256, chapter 13
    [LOOSE]     = {6.3, 0.6,  0.620, 1,    SM_90A, 2}, // the same, for unaligned rows
};
static const double launch_us = 3, bytes_per_us = 2.7e6;
// [costs]
// clang-format on

// What is the same for every piece of one problem.
typedef struct {
  int32_t k, members;
  Card card;
  Ban ban;
  bool plain, aligned; // whether D is s32 with no C; and its rows, at multiples of 16 bytes
  bool straddles;      // whether unpadded rows of A and B, or of D, would begin within a line
} Setting;

static int64_t divide_up(int64_t a, int64_t b) {
  return (a + b - 1) / b;
}

// A job is a tile, or a cluster's tiles.
static Coord job_size(Choice choice) {
  const Kernel *kernel = signed_kernels[choice];
  return coord2(kernel->tile_m * costs[choice].cluster, kernel->tile_n);
}

static int64_t job_count(Choice choice, Coord size) {
  const Coord job = job_size(choice);
  return divide_up(size.at[ROW], job.at[ROW]) * divide_up(size.at[COL], job.at[COL]);
}

static int32_t jobs_at_once(Choice choice, Card card) {
  return max(card.sm_count / costs[choice].cluster, 1);
}

// [estimate]
static double estimate(const Setting *setting, const Piece *piece) {
  const Choice choice = piece->choice;
  const int32_t k = piece->slice_k > 0 ? piece->slice_k : setting->k;
  const int64_t slices = piece->slice_k > 0 ? divide_up(setting->k, k) : 1;
  const int32_t together =
      slices == 1 && signed_kernels[choice]->launch_stack ? setting->members : 1;

  const int64_t jobs = job_count(choice, piece->size) * slices * together;
  const double rounds = (double)divide_up(jobs, jobs_at_once(choice, setting->card));
  const double step = costs[choice].step * (setting->straddles ? costs[choice].straddling : 1);
  const double each = costs[choice].tile + step * (double)divide_up(k, 128);
  const double working = costs[choice].launch + rounds * each;

  const double inputs = ((double)piece->size.at[ROW] + piece->size.at[COL]) * setting->k;
  const double sums = 4 * (double)coord_count(piece->size) * (double)slices;
  const double moving = launch_us + together * (inputs + sums) / bytes_per_us;
  const double finishing = slices > 1 ? launch_us + sums / bytes_per_us : 0;

  // Working and moving overlap, but not quite.
  const double once = fmax(working, moving) + 0.1 * fmin(working, moving) + finishing;
  return once * setting->members / together;
}
// [estimate]

// WIDE and LOOSE cost the same, so that the workspace does not depend on where D is.
static bool is_offered(const Setting *setting, Choice choice, Coord size) {
  const bool loose = setting->plain && (!setting->aligned || size.at[COL] % 4 != 0);
  if (choice == (loose ? WIDE : LOOSE)) {
    return false;
  }
  const Architecture has = setting->card.has;
  const bool large = choice == TURING || choice == AMPERE || choice >= WIDE;
  return signed_kernels[choice]->needs <= has && has <= costs[choice].newest &&
         !(setting->ban == BAN_FEW_ROWS && choice == FEW_ROWS) &&
         !(setting->ban == BAN_SMALL_TILES && !large);
}

// More slices than fill one round would only add rounds.
static int32_t most_slices(const Setting *setting, Choice choice, Coord size) {
  if (!signed_kernels[choice]->launch_stack || setting->ban == BAN_SPLIT) {
    return 1;
  }
  const int64_t room = jobs_at_once(choice, setting->card) / job_count(choice, size);
  return max((int32_t)room, setting->ban == BAN_WHOLE_K ? 2 : 1);
}

// [choose]
static Piece best_piece(const Setting *setting, Coord corner, Coord size) {
  const int32_t fewest = setting->ban == BAN_WHOLE_K ? 2 : 1;
  Piece best = {.us = (double)INFINITY};
  for (Choice choice = 0; choice < CHOICES; ++choice) {
    int32_t slices = is_offered(setting, choice, size) ? most_slices(setting, choice, size) : 0;
    for (; slices >= fewest; slices /= 2) {
      const int64_t slice_k = divide_up(setting->k, (int64_t)slices * SLICE_UNIT) * SLICE_UNIT;
      Piece piece = {corner, size, choice, slice_k < setting->k ? (int32_t)slice_k : 0, 0};
      piece.us = estimate(setting, &piece);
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

Plan make_plan(const Stack *stack, Card card, Ban ban) {
  const Gemm *problem = &stack->problem;
  const Setting setting = {problem->k,
                           stack->spacing.count,
                           card,
                           ban,
                           problem->out_type == OUT_S32 && problem->beta == 0,
                           problem->ldc % 4 == 0 && (uintptr_t)problem->d % 16 == 0,
                           problem->k % 128 != 0 || problem->n % 32 != 0};
  const Coord all = coord2(problem->m, problem->n);
  if (coord_count(all) == 0 || setting.members == 0) {
    return (Plan){.count = 0};
  }
  Plan best = cut_at(&setting, all, all);

  // Try to leave the largest tiles nothing but whole rounds, by taking off a few columns of them,
  // and then as many rows as it needs.
  const Choice largest = card.has == SM_90A ? WIDE : card.has == SM_80 ? AMPERE : TURING;
  const Coord job = job_size(largest);
  const int64_t seats = jobs_at_once(largest, card);
  const int64_t whole = job_count(largest, all) / seats * seats;
  const int64_t across = divide_up(all.at[COL], job.at[COL]);
  const bool cuts = whole > 0 && ban != BAN_CUT && ban != BAN_SMALL_TILES;
  for (int64_t cols = across; cuts && cols > 0 && cols > across - 3; --cols) {
    const int64_t rows = whole / cols;
    const Coord large = coord2((int32_t)fmin((double)(rows * job.at[ROW]), all.at[ROW]),
                               (int32_t)fmin((double)(cols * job.at[COL]), all.at[COL]));
    const Plan plan = cut_at(&setting, all, large);
    best = time_of(&plan) < time_of(&best) ? plan : best;
  }
  return best;
}
// [cut]
