#include "common/harness/csv.h"

#include "common/csv_file.h"
#include "common/harness/options.h"
#include "common/harness/version.h"

// Version 1. A column may be added at the end, but never changed.
static const char result_header[] =
    "chapter,variant,backend,device,toolkit,commit,in_type,out_type,layout,"
    "m,n,k,verified,median_us,min_us,max_us,tops,baseline,baseline_us,"
    "speedup,alpha,beta,fused,batch,timing";

void csv_check_appendable(const char *path) {
  csv_check_header("--csv", path, result_header);
}

static void format_row(FILE *row, const void *what) {
  const Result *result = what;
  const Spec *spec = &result->problem->spec;
  const Spread *time = &result->timing.kernel;
  const Spread *baseline = &result->timing.baseline;
  csv_text(row, result->chapter->name);
  csv_text(row, result->variant->name);
  csv_text(row, device_is_simulated() ? "cpu" : "gpu");
  csv_text(row, result->device->name);
  csv_text(row, result->device->toolkit);
  csv_text(row, layergemm_commit);
  fprintf(row, "%s,%s,%s,%d,%d,%d,yes,%.3f,%.3f,%.3f,%.6g,", in_type_name(spec->form),
          out_type_name(spec->out_type), layout_name(spec->form), spec->m, spec->n, spec->k,
          time->median_us, time->min_us, time->max_us, tops(spec, time->median_us));
  if (result->timing.no_baseline) {
    fputs(",,,", row);
  } else {
    fprintf(row, "cuBLASLt,%.3f,%.6g,", baseline->median_us, baseline->median_us / time->median_us);
  }
  fprintf(row, "%.*g,%.*g,%s,%d,%s\n", factor_digits(spec), spec->alpha, factor_digits(spec),
          spec->beta, fused_steps(result->problem), entry_count(spec),
          result->timing.sustained ? "sustained" : "burst");
}

void csv_append(const char *path, const Result *result) {
  csv_append_rows(path, result_header, format_row, result);
}
