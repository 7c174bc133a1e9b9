#include "common/inspect/recording.h"

#include "common/inspect/costs.h"
#include "common/inspect/listing.h"
#include "common/inspect/samples.h"
#include "common/inspect/summary.h"
#include "common/inspect/witnesses.h"
#include "common/sim/names.h"
#include "common/viewer/page.h"

#include <inttypes.h>
#include <stdlib.h>

// How much of a run is recorded.
typedef struct {
  int32_t requests, warps; // for each line
  int32_t reach;           // in lines of source, from one that is counted
} Detail;

static const Detail details[] = {{1024, 32, 2000}, {256, 32, 500}, {64, 32, 100}, {16, 32, 30},
                                 {16, 8, 10},      {8, 2, 3},      {1, 1, 1},     {0, 0, 0}};

static void print_member(FILE *json, const char *name, const char *value) {
  fprintf(json, "\"%s\":", name);
  print_json_text(json, value, SIZE_MAX);
  fputc(',', json);
}

static void print_place(FILE *json, const Line *line) {
  print_member(json, "file", line->file);
  print_member(json, "function", line->function);
  fprintf(json, "\"line\":%d", line->number);
}

static void print_counts(FILE *json, const char *name, const Counts *counts) {
  fprintf(json,
          "\"%s\":{\"requests\":%" PRIu64 ",\"cost\":%" PRIu64 ",\"ideal\":%" PRIu64
          ",\"idle\":%" PRIu64 "},",
          name, counts->requests, counts->cost, counts->ideal, counts->idle);
}

static void print_lines(FILE *json, const Tally *tally, const char *kernel, Detail detail) {
  const LineCounts *worst = worst_line(tally);
  fputs("\"lines\":[", json);
  for (size_t i = 0; i < tally->line_count; ++i) {
    const LineCounts *row = &tally->lines[i];
    fputs(i > 0 ? ",{" : "{", json);
    print_member(json, "operation", operations[row->operation].name);
    print_member(json, "memory", row->memory);
    print_counts(json, "counts", &row->counts);
    print_counts(json, "merged", &row->merged);
    print_place(json, &row->line);
    fprintf(json, ",\"worst\":%d,", row == worst);
    print_samples(json, row, kernel, detail.requests, detail.warps);
    fputc('}', json);
  }
  fputs("],", json);
}

// The words are the report's own, and the figures place the roofline.
static void print_roofline(FILE *json, const SpeedLimit *limit) {
  Bytes report;
  FILE *stream = open_bytes(&report);
  print_limit(stream, limit);
  fclose(stream);
  print_member(json, "report", report.data);
  print_member(json, "gpu", limit->gpu->name);
  print_member(json, "unit", speed_unit_of(limit));
  print_member(json, "multiplier", unit_name(limit->busiest));
  const double l1_bytes =
      (double)(limit->global_wavefronts + limit->shared_wavefronts) * CACHE_LINE_BYTES;
  const Peaks *gpu = limit->gpu;
  const double peak = 2e-3 * gpu->products[limit->busiest] * gpu->sms * gpu->ghz;
  // As millionths, since a reader's program may have chosen a locale with a decimal comma.
  fprintf(json, "\"intensity\":%.0fe-6,\"byL1\":%.0fe-6,\"bound\":%.0fe-6,\"peak\":%.0fe-6",
          l1_bytes > 0 ? 1e6 * limit->operations / l1_bytes : 0,
          1e6 * tops_in(limit, limit->l1_clocks), 1e6 * limit->tops,
          limit->unit_clocks > 0 ? 1e6 * peak : 0);
  free(report.data);
}

static void print_verdicts(FILE *json, const Tally *tally, UsefulWork work) {
  Bytes advice;
  FILE *stream = open_bytes(&advice);
  print_advice(stream, tally);
  fclose(stream);
  print_member(json, "advice", advice.data);
  free(advice.data);
  fputs("\"limits\":[", json);
  for (int32_t i = 0; i < PEAKS_COUNT; ++i) {
    const SpeedLimit limit = speed_limit(tally, work, &gpu_peaks[i]);
    fputs(i > 0 ? ",{" : "{", json);
    print_roofline(json, &limit);
    fputc('}', json);
  }
  fputs("],", json);
}

Bytes record_counts(const char *kernel, UsefulWork work, size_t room) {
  const Tally tally = tally_sites(kernel);
  Line *places = allocate(tally.line_count * sizeof *places);
  for (size_t i = 0; i < tally.line_count; ++i) {
    places[i] = tally.lines[i].line;
  }
  Bytes recording = {NULL, SIZE_MAX};
  for (size_t i = 0; i < sizeof details / sizeof *details && recording.size > room; ++i) {
    free(recording.data);
    FILE *json = open_bytes(&recording);
    fputc('{', json);
    print_lines(json, &tally, kernel, details[i]);
    print_verdicts(json, &tally, work);
    fputs("\"sources\":", json);
    print_listings(json, places, tally.line_count, details[i].reach);
    fputc('}', json);
    fclose(json);
  }
  free(places);
  free(tally.lines);
  return recording;
}

static void print_witness(FILE *json, const Witness *witness) {
  print_member(json, "name", thread_name(witness->thread));
  print_member(json, "block", block_name(witness->block));
  print_member(json, "deed", witness->deed);
  fprintf(json, "\"thread\":%d,\"calls\":[", witness->thread);
  for (int32_t i = 0; i < witness->calls.count; ++i) {
    fputs(i > 0 ? ",{" : "{", json);
    print_place(json, &witness->calls.lines[i]);
    fputc('}', json);
  }
  fputc(']', json);
}

static void print_scene(FILE *json, const Area *area, ptrdiff_t offset) {
  fputs("\"scene\":{", json);
  print_member(json, "memory", long_name(area));
  fprintf(json, "\"offset\":%td,\"bytes\":%zu,\"pitch\":%zu,\"elementBytes\":%zu},", offset,
          area->bytes, area->shape.pitch, area->shape.element_bytes);
}

Bytes record_fault(void) {
  enum { REACH = 200 };
  const Fault *fault = last_fault();
  if (fault->witness_count == 0) {
    return (Bytes){0};
  }
  Line places[MAX_WITNESSES * MAX_CALLS];
  size_t count = 0;
  Bytes recording;
  FILE *json = open_bytes(&recording);
  fputs("{\"witnesses\":[", json);
  for (int32_t i = 0; i < fault->witness_count; ++i) {
    const Witness *witness = &fault->witnesses[i];
    fputs(i > 0 ? ",{" : "{", json);
    print_witness(json, witness);
    fputc('}', json);
    for (int32_t depth = 0; depth < witness->calls.count; ++depth) {
      places[count++] = witness->calls.lines[depth];
    }
  }
  fputs("],", json);
  if (fault->area) {
    print_scene(json, fault->area, fault->offset);
  }
  fputs("\"sources\":", json);
  print_listings(json, places, count, REACH);
  fputc('}', json);
  fclose(json);
  return recording;
}
