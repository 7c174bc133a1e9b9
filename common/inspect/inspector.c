// The inspector, as the harness sees it.
#include "common/harness/inspector.h"

#include "common/harness/csv.h"
#include "common/inspect/areas.h"
#include "common/inspect/summary.h"
#include "common/inspect/trace.h"

#include <inttypes.h>
#include <stdlib.h>

// Version 1 of each. A column may be added at the end, but never changed.
#define RUN_COLUMNS "chapter,variant,out_type,m,n,k,"
static const char counts_header[] =
    RUN_COLUMNS "file,line,function,memory,operation,requests,bytes,sectors,"
                "ideal_sectors,passes,conflicts,products,ops_per_byte";
static const char trace_header[] = RUN_COLUMNS TRACE_COLUMNS;

static double products_of(const Result *result) {
  const Spec *spec = &result->problem->spec;
  return (double)spec->m * spec->n * spec->k;
}

static void write_run(FILE *rows, const Result *result) {
  const Spec *spec = &result->problem->spec;
  csv_text(rows, result->chapter->name);
  csv_text(rows, result->variant->name);
  fprintf(rows, "%s,%d,%d,%d,", out_type_name(spec->out_type), spec->m, spec->n, spec->k);
}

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

static void write_counts(FILE *rows, const Result *result) {
  const Tally tally = tally_sites();
  for (size_t i = 0; i < tally.line_count; ++i) {
    const LineCounts *row = &tally.lines[i];
    write_run(rows, result);
    csv_text(rows, row->line.file);
    fprintf(rows, "%d,%s,%s,", row->line.number, row->line.function, row->memory);
    write_operation(rows, row->operation, &row->counts);
  }
  Counts all = {0};
  Counts global = {0};
  Counts shared = {0};
  for (Operation operation = 0; operation < OP_COUNT; ++operation) {
    const Counts *total = &tally.totals[operation];
    write_run(rows, result);
    fputs("total,,,,", rows);
    write_operation(rows, operation, total);
    add_counts(&all, total);
    if (is_global_traffic(operation) || is_shared_traffic(operation)) {
      add_counts(is_global_traffic(operation) ? &global : &shared, total);
    }
  }
  write_run(rows, result);
  fputs("total,,,,", rows);
  write_figures(rows, "all", &all, &global, &shared);
  fprintf(rows, "%.6g\n", operations_per_byte(&tally, products_of(result)));
  free(tally.lines);
}

static void write_traced(FILE *rows, const Result *result) {
  for (size_t request = 0; request < traced_requests(); ++request) {
    for (int32_t lane = 0; lane < WARP_THREADS; ++lane) {
      if (is_traced(request, lane)) {
        write_run(rows, result);
        write_traced_lane(rows, request, lane);
      }
    }
  }
}

static void check_files(const Options *options) {
  if (options->counts) {
    csv_check_header("--counts", options->counts, counts_header);
  }
  if (options->trace) {
    csv_check_header("--trace", options->trace, trace_header);
  }
}

static void begin(const Operands *operands) {
  set_global_areas(operands);
  tally_restart();
  trace_restart();
}

static void print(const Result *result) {
  const Tally tally = tally_sites();
  print_summary(&tally, products_of(result));
  free(tally.lines);
}

static void save(const Options *options, const Result *result) {
  if (options->counts) {
    csv_append_rows(options->counts, counts_header, write_counts, result);
  }
  if (options->trace) {
    csv_append_rows(options->trace, trace_header, write_traced, result);
  }
}

const Inspector the_inspector = {check_files, begin, print, save, tally_totals};
