#include "common/inspect/counts_file.h"

#include "common/csv_file.h"
#include "common/inspect/columns.h"
#include "common/inspect/trace.h"

#include <inttypes.h>
#include <stdlib.h>

// Rows for one file.
typedef struct {
  const Subject *subject;
  bool is_narrow; // It was begun with only the first columns, and keeps to them.
} Sheet;

// What one row is about: a line, an operation, or all of them.
typedef struct {
  const char *name;
  Counts all, global, shared;
  Counts merged, merged_shared;
} Figures;

static Figures figures_of(Operation operation, const Counts *counts, const Counts *merged) {
  static const Counts none;
  return (Figures){operations[operation].name,
                   *counts,
                   is_global_traffic(operation) ? *counts : none,
                   is_shared_traffic(operation) ? *counts : none,
                   *merged,
                   is_shared_traffic(operation) ? *merged : none};
}

// The columns from `operation` on. Only the row of all has a `whole`.
static void write_figures(FILE *rows, const Sheet *sheet, Figures of, const Tally *whole) {
  const UsefulWork work = sheet->subject->work;
  fprintf(rows,
          "%s,%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",",
          of.name, of.all.requests, of.all.bytes, of.global.cost, of.global.ideal, of.shared.cost,
          waste_of(&of.shared), of.all.products);
  if (whole) {
    fprintf(rows, "%.6g", operations_per_byte(whole, useful_products(whole, work)));
  }
  if (sheet->is_narrow) {
    fputc('\n', rows);
    return;
  }
  fprintf(rows, ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",", of.merged.requests,
          of.merged_shared.cost, waste_of(&of.merged_shared), of.all.idle, of.all.l1);
  const SpeedLimit limit = whole ? speed_limit(whole, work, &gpu_peaks[0]) : (SpeedLimit){0};
  if (whole && limit.tops > 0) {
    fprintf(rows, "%" PRIu64 ",%.6g,%s\n", whole->plain_products, limit.tops, limited_by(&limit));
  } else {
    fputs(",,\n", rows);
  }
}

static void write_counts(FILE *rows, const void *which) {
  const Sheet *sheet = which;
  const char *prefix = sheet->subject->prefix;
  const Tally tally = tally_sites(sheet->subject->kernel);
  for (size_t i = 0; i < tally.line_count; ++i) {
    const LineCounts *row = &tally.lines[i];
    fputs(prefix, rows);
    csv_text(rows, row->line.file);
    fprintf(rows, "%d,", row->line.number);
    csv_text(rows, row->line.function);
    csv_text(rows, row->memory);
    write_figures(rows, sheet, figures_of(row->operation, &row->counts, &row->merged), NULL);
  }
  for (Operation operation = 0; operation < OP_COUNT; ++operation) {
    fprintf(rows, "%stotal,,,,", prefix);
    write_figures(rows, sheet,
                  figures_of(operation, &tally.totals[operation], &tally.merged[operation]), NULL);
  }
  fprintf(rows, "%stotal,,,,", prefix);
  write_figures(rows, sheet,
                (Figures){"all", sum_of(tally.totals, NULL),
                          sum_of(tally.totals, is_global_traffic),
                          sum_of(tally.totals, is_shared_traffic), sum_of(tally.merged, NULL),
                          sum_of(tally.merged, is_shared_traffic)},
                &tally);
  free(tally.lines);
}

static void write_traced(FILE *rows, const void *whose) {
  const Subject *subject = whose;
  write_trace(rows, subject->prefix, subject->kernel);
}

void prepare_files(const char *counts, const char *trace) {
  if (counts) {
    csv_check_header("--counts", counts, FIRST_COUNTS_HEADER);
  }
  if (trace) {
    csv_check_header("--trace", trace, TRACE_HEADER);
    start_tracing();
  }
}

void save_files(const char *counts, const char *trace, const Subject *subject) {
  if (counts) {
    csv_append_rows(counts, COUNTS_HEADER, write_counts,
                    &(Sheet){subject, csv_has_other_header(counts, COUNTS_HEADER)});
  }
  if (trace) {
    csv_append_rows(trace, TRACE_HEADER, write_traced, subject);
  }
}
