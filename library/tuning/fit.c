// Fits the planner's costs to what sweep.c measured, and prints the kernel table with them in it.
// It needs no GPU.
//
//     build/tools/fit library/kernel_table.def <sweep.csv >new.def
#include "common/status.h"
#include "library/tuning/sweep.h"
#include "library/cost_model.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 512, ITERATIONS = 600 };
enum { SHARED = sizeof(SharedCosts) / sizeof(double), OWN = sizeof(Costs) / sizeof(double) };

// Every cost. A row's are at its line of the table, so that all its types share them.
typedef union {
  struct {
    SharedCosts shared;
    Costs own[MOST_LINES];
  };
  double at[SHARED + OWN * MOST_LINES];
} AllCosts;

typedef struct {
  Circumstances given;
  Piece way;
  int32_t line;
  bool begins_workload;
  double us, best_us; // as measured; and the least of its workload
} Sample;

static Sample *samples;
static size_t sample_count, sample_room;

static void read_sample(const char *line, Sample *sample) {
  Workload workload;
  const char *rest = parse_workload(line, &workload);
  const Batch batch = batch_of_workload(&workload);
  char family[32];
  int32_t m;
  int32_t n;
  int32_t blocks;
  int32_t swapped;
  int32_t sms;
  int32_t resident;
  Piece way = {.size = coord2(workload.m, workload.n)};
  ClusterShape *cluster = &way.cluster;
  // NOLINTNEXTLINE(cert-err34-c): a number that is out of range matches no row, or is refused below
  const int read = sscanf(rest, ",%31[^,],%4d,%4d,%1d,%1d,%1d,%1d,%1d,%8d,%4d,%4d,%lf", family, &m,
                          &n, &blocks, &swapped, &cluster->down, &cluster->across, &cluster->slices,
                          &way.slice_k, &sms, &resident, &sample->us);
  if (read != 12 ||
      min(min(cluster->down, cluster->across), min(cluster->slices, min(sms, resident))) < 1 ||
      cluster_blocks(*cluster) > MOST_CLUSTER_BLOCKS || !(sample->us > 0)) {
    fail(STATUS_BAD_INPUT, "this is not a line of " SWEEP_COLUMNS ": %s", line);
  }
  for (int32_t i = 0; i < library_kernels.count; ++i) {
    const KernelInstance *kernel = library_kernels.rows[i].kernel;
    if (kernel->launch && kernel->form.type == batch.form.type &&
        kernel->scheme == batch.form.scheme && strcmp(kernel->family, family) == 0 &&
        kernel->tile_m == m && kernel->tile_n == n && kernel->blocks_per_sm == blocks &&
        kernel->swapped == swapped) {
      way.kernel = kernel;
      sample->line = library_kernels.rows[i].line;
    }
  }
  sample->way = way;
  sample->given = circumstances_of(&batch, (Gpu){SM_75, sms, 0}); // which asks no GPU
  sample->given.resident[blocks > 1][cluster_blocks(*cluster)] =
      (2 * resident + max(blocks, 2) - 1) / max(blocks, 2);
}

// Lines of rows that the table no longer has are passed over.
static void read_samples(void) {
  char workload[256] = "";
  size_t first = 0;
  for (char line[256]; fgets(line, sizeof line, stdin);) {
    samples = with_room(samples, sample_count, &sample_room, sizeof *samples);
    Sample *sample = &samples[sample_count];
    if (strcmp(line, SWEEP_COLUMNS "\n") == 0) {
      *workload = 0;
      continue;
    }
    read_sample(line, sample);
    if (!sample->way.kernel) {
      continue;
    }
    *(char *)parse_workload(line, &(Workload){0}) = 0;
    sample->begins_workload = strcmp(line, workload) != 0;
    snprintf(workload, sizeof workload, "%s", line);
    first = sample->begins_workload ? sample_count : first;
    const double best_us =
        sample->begins_workload ? sample->us : fmin(sample->us, samples[first].best_us);
    for (size_t i = first; i <= sample_count; ++i) {
      samples[i].best_us = best_us;
    }
    ++sample_count;
  }
  if (sample_count == 0) {
    fail(STATUS_BAD_INPUT, "standard input has no measurement of any row of the table");
  }
}

static double log_error(const AllCosts *costs, const Sample *sample) {
  return log(estimate(&costs->shared, &costs->own[sample->line], &sample->given, &sample->way) /
             sample->us);
}

// The slope of the loss along the logarithm of each cost. The loss is Huber's, so that a stray
// timing does little harm. A way counts for less the slower it is: the planner need only avoid it.
static void find_slopes(AllCosts *costs, AllCosts *slopes) {
  static const double nudge = 1e-4;
  static const double stray = 0.05;
  memset(slopes, 0, sizeof *slopes);
  for (const Sample *sample = samples; sample < samples + sample_count; ++sample) {
    const double error = log_error(costs, sample);
    const double pull = pow(sample->best_us / sample->us, 4) * fmax(-stray, fmin(error, stray));
    for (int32_t i = 0; i < SHARED + OWN; ++i) {
      const int32_t which = i < SHARED ? i : i + OWN * sample->line;
      const double kept = costs->at[which];
      costs->at[which] *= 1 + nudge;
      slopes->at[which] += pull * (log_error(costs, sample) - error) / nudge;
      costs->at[which] = kept;
    }
  }
}

// Adam's descent. A cost that no sample depends on stays as it is.
static void descend(AllCosts *costs) {
  static AllCosts slopes;
  static AllCosts mean;
  static AllCosts square;
  for (int32_t iteration = 0; iteration < ITERATIONS; ++iteration) {
    show_progress("fitting", iteration, ITERATIONS);
    find_slopes(costs, &slopes);
    const double rate = 0.04 * (1 - (double)iteration / ITERATIONS);
    for (size_t i = 0; i < sizeof costs->at / sizeof *costs->at; ++i) {
      mean.at[i] += 0.1 * (slopes.at[i] - mean.at[i]);
      square.at[i] += 0.05 * (slopes.at[i] * slopes.at[i] - square.at[i]);
      costs->at[i] =
          fmax(costs->at[i] * exp(-rate * mean.at[i] / (sqrt(square.at[i]) + 1e-9)), 1e-3);
    }
  }
}

// The regret is how much longer the way with the least estimate took than the best that was timed.
static void report_regret(const char *when, const AllCosts *costs) {
  double logs = 0;
  double worst = 1;
  int32_t workloads = 0;
  for (size_t i = 0; i < sample_count; ++workloads) {
    double least = (double)INFINITY;
    double regret = 1;
    do {
      const double estimated = samples[i].us * exp(log_error(costs, &samples[i]));
      regret = estimated < least ? samples[i].us / samples[i].best_us : regret;
      least = fmin(least, estimated);
    } while (++i < sample_count && !samples[i].begins_workload);
    logs += log(regret);
    worst = fmax(worst, regret);
  }
  explain("%s, on %d workloads and %zu timings, the choice takes %.3f of the best time on average, "
          "and %.2f at worst\n",
          when, workloads, sample_count, exp(logs / workloads), worst);
}

// A row's costs follow its last comma but two, and a shared cost its first.
static void print_table(FILE *table, const AllCosts *costs) {
  int32_t shared = 0;
  int32_t number = 1;
  for (char line[512]; fgets(line, sizeof line, table); ++number) {
    const char *end = strchr(line, ')');
    const char *start = end;
    if (end && shared < SHARED && strncmp(line, "COST(", strlen("COST(")) == 0) {
      const size_t name = strcspn(line, ",");
      const int head = (int)(name + strcspn(line + name, "0123456789"));
      printf("%.*s%6.3f%s", head - (line[head + 1] == '.'), line, costs->at[shared++], end);
    } else if (end && number < MOST_LINES && costs->own[number].step > 1e-3) {
      for (int commas = 0; commas < OWN && start > line;) {
        commas += *--start == ',';
      }
      const Costs *own = &costs->own[number];
      printf("%.*s, %6.3f, %6.3f, %6.3f%s", (int)(start - line), line, own->launch, own->tile,
             own->step, end);
    } else {
      fputs(line, stdout);
    }
  }
}

int main(int argc, char **argv) {
  static AllCosts costs;
  if (argc != 2) {
    fail(STATUS_BAD_INPUT, "usage: %s library/kernel_table.def <SWEEP.csv >NEW.def", argv[0]);
  }
  FILE *table = fopen(argv[1], "r");
  if (!table) {
    fail(STATUS_BAD_INPUT, "cannot read %s: %s", argv[1], strerror(errno));
  }
  costs.shared = shared_costs;
  for (int32_t i = 0; i < library_kernels.count; ++i) {
    assert(library_kernels.rows[i].line < MOST_LINES);
    costs.own[library_kernels.rows[i].line] = library_kernels.rows[i].costs;
  }
  read_samples();
  report_regret("Before", &costs);
  descend(&costs);
  report_regret("After", &costs);
  print_table(table, &costs);
  fclose(table);
  return fflush(stdout) == 0 ? STATUS_VERIFIED : STATUS_FAILED;
}
