#include "common/inspect/summary.h"

#include <inttypes.h>

static void print_counts(FILE *stream, const char *mark, const char *label, const Counts *counts,
                         bool shared) {
  fprintf(stream, "%2s%-7s %10" PRIu64 " %10" PRIu64 " %10" PRIu64 " %6.2f", mark, label,
          counts->requests, counts->cost, shared ? waste_of(counts) : counts->ideal,
          counts->requests > 0 ? (double)counts->cost / (double)counts->requests : 0);
}

static const char *label_of(Operation operation) {
  return operation == OP_GLOBAL_ATOMIC || operation == OP_SHARED_ATOMIC ? "atomic"
         : operations[operation].use.writes                             ? "store"
                                                                        : "load";
}

static void print_merged(FILE *stream, const Counts *counts, const Counts *merged) {
  if (merged->requests < counts->requests) {
    print_counts(stream, "", " merged", merged, true);
    fputs("  as ptxas may merge them\n", stream);
  }
}

static void print_table(FILE *stream, const Tally *tally, bool shared) {
  const LineCounts *worst = worst_line(tally);
  Counts total = {0};
  Counts merged = {0};
  for (const LineCounts *row = tally->lines; row < tally->lines + tally->line_count; ++row) {
    if (!(shared ? is_shared_traffic : is_global_traffic)(row->operation)) {
      continue;
    }
    if (total.requests == 0) {
      fprintf(stream, "\n  %-7s %10s %10s %10s %6s\n", shared ? "shared" : "global", "requests",
              shared ? "wavefronts" : "sectors", shared ? "conflicts" : "ideal", "each");
    }
    add_counts(&total, &row->counts);
    add_counts(&merged, &row->merged);
    print_counts(stream, row == worst ? "> " : "", label_of(row->operation), &row->counts, shared);
    fprintf(stream, "  %-7s %s:%d\n", row->memory, row->line.file, row->line.number);
    print_merged(stream, &row->counts, &row->merged);
  }
  if (total.requests > 0) {
    print_counts(stream, "", "total", &total, shared);
    fputc('\n', stream);
    print_merged(stream, &total, &merged);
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
              tally->plain_products > 0 ? "no named instruction" : "none that is counted");
  if (tally->plain_products > 0) {
    fprintf(stream, "  plain *   %" PRIu64 " products of floats, counting each lane's\n",
            tally->plain_products);
  }
  print_kinds(stream, tally, "barriers", OP_SYNCTHREADS, OP_MBARRIER_ARRIVE, "none");
  print_kinds(stream, tally, "moved by", OP_LDMATRIX, OP_TMA_STORE, NULL);
  print_kinds(stream, tally, "in a warp", OP_SHUFFLE, OP_REDUCE, NULL);
}

static void print_worst(FILE *stream, const Tally *tally, const LineCounts *worst) {
  const uint64_t all = sum_of(tally->merged, NULL).cost;
  fprintf(stream,
          "  worst     %s:%d, in %s, takes %.3g times the ideal %s%s.\n"
          "            That waste is %.1f%% of all sectors and wavefronts.\n",
          worst->line.file, worst->line.number, worst->line.function,
          (double)worst->merged.cost / (double)worst->merged.ideal,
          is_shared_traffic(worst->operation) ? "wavefronts" : "sectors",
          worst->merged.requests < worst->counts.requests ? ", even merged" : "",
          100 * (double)waste_of(&worst->merged) / (double)all);
}

static void print_divergence(FILE *stream, const Tally *tally) {
  const LineCounts *most = NULL;
  for (const LineCounts *row = tally->lines; row < tally->lines + tally->line_count; ++row) {
    most = row->counts.idle > (most ? most->counts.idle : 0) ? row : most;
  }
  if (!most) {
    fputs("  diverges  at no load, store or named multiply; other code is not watched\n", stream);
    return;
  }
  const double active = WARP_THREADS - (double)most->counts.idle / (double)most->counts.requests;
  fprintf(stream,
          "  diverges  most at %s:%d, in %s: %.3g lanes of 32 make each request, on average.\n",
          most->line.file, most->line.number, most->line.function, active);
}

void print_advice(FILE *stream, const Tally *tally) {
  const LineCounts *worst = worst_line(tally);
  const Counts all = sum_of(tally->totals, NULL);
  if (worst) {
    print_worst(stream, tally, worst);
  } else {
    fprintf(stream, "  worst     no line wastes a sector or a wavefront%s\n",
            waste_of(&all) > 0 ? ", once merged" : "");
  }
  print_divergence(stream, tally);
  for (const LineCounts *row = tally->lines; row < tally->lines + tally->line_count; ++row) {
    if (row->note) {
      fprintf(stream, "  note      at %s:%d, %s.\n", row->line.file, row->line.number, row->note);
    }
  }
}
