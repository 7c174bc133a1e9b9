// Times the likeliest ways to compute each workload of standard input, for fit.c. It prints CSV.
//
//     library/tuning/sets.sh tuning | build/tools/sweep [ampere|turing]
#include "library/tuning/sweep.h"

#include "common/random.h"
#include "common/status.h"
#include "library/tuning/bench.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The best by the present costs are timed, and some of the rest, in case those costs are wrong.
enum { MOST_WAYS = 4096, BEST_WAYS = 40, OTHER_WAYS = 20, BURST_US = 500, MOST_LAUNCHES = 32 };
static const double hopeless = 1.8; // times the least estimate

typedef struct {
  Piece at[MOST_WAYS];
  size_t count;
} Ways;

static void add_way(const Piece *way, const KernelRow *row, void *context) {
  Ways *ways = context;
  (void)row;
  assert(ways->count < MOST_WAYS);
  ways->at[ways->count++] = *way;
}

static int by_estimate(const void *a, const void *b) {
  const double difference = ((const Piece *)a)->us - ((const Piece *)b)->us;
  return (difference > 0) - (difference < 0);
}

// The rest after it keeps the GPU from its power limit.
static double time_way(Contender *contender) {
  const double launches = ceil(BURST_US / contender->dispatch.plan.pieces[0].us);
  Graph *graph = record_launches(contender, (int32_t)fmin(launches, MOST_LAUNCHES));
  const double us = graph_replay(graph);
  graph_free(graph);
  usleep((useconds_t)(us * (fmin(launches, MOST_LAUNCHES) + 1)));
  return us;
}

static void sweep(const Workload *workload, const Device *device, Gpu gpu) {
  static Ways ways;
  static uint64_t seed;
  Bench bench = make_bench(workload, device);
  Contender contender = {&bench, .dispatch = decide(&library_kernels, &bench.batch, gpu, NO_BAN)};
  Batch packed = bench.batch;
  packed.form = form_after(&contender.dispatch.packing, &packed);
  ways.count = 0;
  list_ways(&library_kernels, &packed, gpu, add_way, &ways);
  qsort(ways.at, ways.count, sizeof *ways.at, by_estimate);
  while (ways.at[ways.count - 1].us > hopeless * ways.at[0].us) {
    --ways.count;
  }
  const Circumstances given = circumstances_of(&packed, gpu);
  for (size_t i = 0; i < ways.count; ++i) {
    if (i >= BEST_WAYS && random_next(&seed) % (ways.count - BEST_WAYS) >= OTHER_WAYS) {
      continue;
    }
    const Piece *way = &ways.at[i];
    const KernelInstance *kernel = way->kernel;
    contender.dispatch.plan = (Plan){{*way}, 1};
    print_workload(workload);
    printf("%s,%d,%d,%d,%d,%d,%d,%d,%d,%d,%d,%.2f\n", kernel->family, kernel->tile_m,
           kernel->tile_n, kernel->blocks_per_sm, kernel->swapped, way->cluster.down,
           way->cluster.across, way->cluster.slices, way->slice_k, gpu.sm_count,
           resident_count(&given, way), time_way(&contender));
  }
}

int main(int argc, char **argv) {
  const bool ampere = argc == 2 && strcmp(argv[1], "ampere") == 0;
  const bool turing = argc == 2 && strcmp(argv[1], "turing") == 0;
  if (argc > 1 && !ampere && !turing) {
    fail(STATUS_BAD_INPUT, "usage: library/tuning/sets.sh SET... | %s [ampere|turing]", argv[0]);
  }
  limit_instructions(ampere ? SM_80 : turing ? SM_75 : SM_90A);
  const Device device = device_open(0, "15_full_gemm");
  Gpu gpu;
  if (!find_gpu(&gpu)) {
    return STATUS_CANNOT_RUN;
  }
  puts(SWEEP_COLUMNS);
  for (char line[256]; fgets(line, sizeof line, stdin); fflush(stdout)) {
    Workload workload;
    parse_workload(line, &workload);
    sweep(&workload, &device, gpu);
  }
  return ferror(stdout) ? STATUS_FAILED : STATUS_VERIFIED;
}
