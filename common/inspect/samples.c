#include "common/inspect/samples.h"

#include "common/inspect/trace.h"

#include <string.h>

static ptrdiff_t distance_of(const Request *request, int32_t lane) {
  return (ptrdiff_t)(request->address[lane] - request->address[__builtin_ctz(request->lanes)]);
}

static bool is_alike(const Traced *one, const Traced *other) {
  bool alike =
      one->request.lanes == other->request.lanes && one->request.width == other->request.width &&
      memcmp(one->wavefront_of_lane, other->wavefront_of_lane, sizeof one->wavefront_of_lane) == 0;
  for (int32_t lane = 0; alike && lane < WARP_THREADS; ++lane) {
    alike = !has_lane(&one->request, lane) ||
            distance_of(&one->request, lane) == distance_of(&other->request, lane);
  }
  return alike;
}

static void print_lanes(FILE *json, const Traced *one) {
  fprintf(json, ",%d,", one->request.width);
  for (int32_t lane = 0; lane < WARP_THREADS; ++lane) {
    fputc(lane == 0 ? '[' : ',', json);
    if (has_lane(&one->request, lane)) {
      fprintf(json, "%td", distance_of(&one->request, lane));
    } else {
      fputs("null", json);
    }
  }
  for (int32_t lane = 0; one->area.shared && lane < WARP_THREADS; ++lane) {
    fprintf(json, "%s%d", lane == 0 ? "],[" : ",", one->wavefront_of_lane[lane]);
  }
  fputc(']', json);
}

void print_samples(FILE *json, const LineCounts *line, const char *kernel, int32_t most,
                   int32_t warps) {
  static bool is_wanted[MAX_SITES];
  for (Site *const *site = all_sites; *site; ++site) {
    is_wanted[(*site)->number] = is_of_kernel(*site, kernel) && is_of_line(*site, line);
  }
  int32_t taken[WARP_THREADS] = {0};
  size_t count = 0;
  const Traced *traced = traced_requests(&count);
  const Traced *last = NULL;
  fputs("\"samples\":[", json);
  for (size_t i = 0; i < count; ++i) {
    const Traced *one = &traced[i];
    if (!is_wanted[one->site->number] || one->warp >= warps || taken[one->warp]++ >= most) {
      continue;
    }
    const uintptr_t first = one->request.address[__builtin_ctz(one->request.lanes)];
    fprintf(json, "%s[%d,%d,%d,%td", last ? "," : "", one->warp, one->cost.cost, one->cost.ideal,
            (ptrdiff_t)(first - (uintptr_t)one->area.start));
    if (!last || !is_alike(one, last)) {
      print_lanes(json, one);
    }
    fputc(']', json);
    last = one;
  }
  fputc(']', json);
  if (last) {
    fprintf(json, ",\"skew\":%d,\"pitch\":%zu,\"elementBytes\":%zu",
            (int)((uintptr_t)last->area.start % CACHE_LINE_BYTES), last->area.shape.pitch,
            last->area.shape.element_bytes);
  }
}
