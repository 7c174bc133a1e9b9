#include "common/inspect/summary.h"

#include <inttypes.h>

static uint64_t waste_of(const Counts *counts) {
  return counts->cost - counts->ideal;
}

// Sectors and wavefronts weigh the same: each takes about a clock of the same hardware.
static const LineCounts *worst_line(const Tally *tally) {
  const LineCounts *worst = NULL;
  for (size_t i = 0; i < tally->line_count; ++i) {
    if (waste_of(&tally->lines[i].counts) > (worst ? waste_of(&worst->counts) : 0)) {
      worst = &tally->lines[i];
    }
  }
  return worst;
}

static void print_counts(FILE *stream, const char *mark, const char *label, const Counts *counts,
                         bool shared) {
  fprintf(stream, "%2s%-7s %10" PRIu64 " %10" PRIu64 " %10" PRIu64 " %6.2f", mark, label,
          counts->requests, counts->cost, shared ? waste_of(counts) : counts->ideal,
          (double)counts->cost / (double)counts->requests);
}

static const char *label_of(Operation operation) {
  return operation == OP_GLOBAL_ATOMIC || operation == OP_SHARED_ATOMIC ? "atomic"
         : operations[operation].use.writes                             ? "store"
                                                                        : "load";
}

static void print_table(FILE *stream, const Tally *tally, bool shared) {
  const LineCounts *worst = worst_line(tally);
  Counts total = {0};
  for (const LineCounts *row = tally->lines; row < tally->lines + tally->line_count; ++row) {
    if (!(shared ? is_shared_traffic : is_global_traffic)(row->operation)) {
      continue;
    }
    if (total.requests == 0) {
      fprintf(stream, "\n  %-7s %10s %10s %10s %6s\n", shared ? "shared" : "global", "requests",
              shared ? "wavefronts" : "sectors", shared ? "conflicts" : "ideal", "each");
    }
    add_counts(&total, &row->counts);
    print_counts(stream, row == worst ? "> " : "", label_of(row->operation), &row->counts, shared);
    fprintf(stream, "  %-7s %s:%d\n", row->memory, row->line.file, row->line.number);
  }
  if (total.requests > 0) {
    print_counts(stream, "", "total", &total, shared);
    fputc('\n', stream);
  }
}

// One line for the operations from `first` to `last`, unless there were none and none is usual.
static void print_kinds(FILE *stream, const Tally *tally, const char *label, Operation first,
                        Operation last, const char *if_none) {
  bool any = false;
  for (Operation operation = first; operation <= last; ++operation) {
    if (tally->totals[operation].requests > 0) {
      fprintf(stream, any ? "," : "  %-9s", label);
      fprintf(stream, " %" PRIu64 " %s", tally->totals[operation].requests,
              operations[operation].name);
      any = true;
    }
  }
  if (any) {
    fputc('\n', stream);
  } else if (if_none) {
    fprintf(stream, "  %-9s %s\n", label, if_none);
  }
}

void print_tables(FILE *stream, const Tally *tally) {
  print_table(stream, tally, false);
  print_table(stream, tally, true);
  fputc('\n', stream);
  print_kinds(stream, tally, "multiply", OP_MAD, OP_TF32_WMMA,
              "no named instruction; a plain * is not counted");
  print_kinds(stream, tally, "barriers", OP_SYNCTHREADS, OP_MBARRIER_ARRIVE, "none");
  print_kinds(stream, tally, "moved by", OP_LDMATRIX, OP_TMA_STORE, NULL);
  print_kinds(stream, tally, "in a warp", OP_SHUFFLE, OP_REDUCE, NULL);
}

static void print_worst(FILE *stream, const Tally *tally, const LineCounts *worst) {
  uint64_t all = 0;
  for (Operation operation = 0; operation < OP_COUNT; ++operation) {
    all += tally->totals[operation].cost;
  }
  fprintf(stream,
          "  worst     %s:%d, in %s, takes %.3g times the ideal %s.\n"
          "            That waste is %.1f%% of all sectors and wavefronts.\n",
          worst->line.file, worst->line.number, worst->line.function,
          (double)worst->counts.cost / (double)worst->counts.ideal,
          is_shared_traffic(worst->operation) ? "wavefronts" : "sectors",
          100 * (double)waste_of(&worst->counts) / (double)all);
}

void print_advice(FILE *stream, const Tally *tally) {
  const LineCounts *worst = worst_line(tally);
  if (worst) {
    print_worst(stream, tally, worst);
  } else {
    fputs("  worst     no line wastes a sector or a wavefront\n", stream);
  }
  for (const LineCounts *row = tally->lines; row < tally->lines + tally->line_count; ++row) {
    if (row->note) {
      fprintf(stream, "  note      at %s:%d, %s.\n", row->line.file, row->line.number, row->note);
    }
  }
}
