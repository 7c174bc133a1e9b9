#include "common/inspect/counts_file.h"

#include "common/csv_file.h"
#include "common/inspect/trace.h"

#include <inttypes.h>
#include <stdlib.h>

// Version 1 of each. A column may be added at the end, but never changed. `passes` are wavefronts.
#define RUN_COLUMNS "chapter,variant,out_type,m,n,k,"
static const char counts_header[] =
    RUN_COLUMNS "file,line,function,memory,operation,requests,bytes,sectors,"
                "ideal_sectors,passes,conflicts,products,ops_per_byte";
static const char trace_header[] = RUN_COLUMNS TRACE_COLUMNS;

// The columns from `operation` to `products`. `global` and `shared` are the parts that have a cost.
static void write_figures(FILE *rows, const char *name, const Counts *all, const Counts *global,
                          const Counts *shared) {
  fprintf(rows,
          "%s,%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",",
          name, all->requests, all->bytes, global->cost, global->ideal, shared->cost,
          shared->cost - shared->ideal, all->products);
}

static void write_operation(FILE *rows, Operation operation, const Counts *counts) {
  static const Counts none;
  write_figures(rows, operations[operation].name, counts,
                is_global_traffic(operation) ? counts : &none,
                is_shared_traffic(operation) ? counts : &none);
  fputc('\n', rows);
}

static void write_counts(FILE *rows, const void *whose) {
  const Subject *subject = whose;
  const Tally tally = tally_sites(subject->kernel);
  for (size_t i = 0; i < tally.line_count; ++i) {
    const LineCounts *row = &tally.lines[i];
    fputs(subject->prefix, rows);
    csv_text(rows, row->line.file);
    fprintf(rows, "%d,", row->line.number);
    csv_text(rows, row->line.function);
    csv_text(rows, row->memory);
    write_operation(rows, row->operation, &row->counts);
  }
  Counts all = {0};
  Counts global = {0};
  Counts shared = {0};
  for (Operation operation = 0; operation < OP_COUNT; ++operation) {
    const Counts *total = &tally.totals[operation];
    fputs(subject->prefix, rows);
    fputs("total,,,,", rows);
    write_operation(rows, operation, total);
    add_counts(&all, total);
    if (is_global_traffic(operation) || is_shared_traffic(operation)) {
      add_counts(is_global_traffic(operation) ? &global : &shared, total);
    }
  }
  fputs(subject->prefix, rows);
  fputs("total,,,,", rows);
  write_figures(rows, "all", &all, &global, &shared);
  fprintf(rows, "%.6g\n",
          operations_per_byte(&tally,
                              subject->products > 0 ? subject->products : (double)all.products));
  free(tally.lines);
}

static void write_traced(FILE *rows, const void *whose) {
  const Subject *subject = whose;
  write_trace(rows, subject->prefix, subject->kernel);
}

void prepare_files(const char *counts, const char *trace) {
  if (counts) {
    csv_check_header("--counts", counts, counts_header);
  }
  if (trace) {
    csv_check_header("--trace", trace, trace_header);
    start_tracing();
  }
}

void save_files(const char *counts, const char *trace, const Subject *subject) {
  if (counts) {
    csv_append_rows(counts, counts_header, write_counts, subject);
  }
  if (trace) {
    csv_append_rows(trace, trace_header, write_traced, subject);
  }
}
