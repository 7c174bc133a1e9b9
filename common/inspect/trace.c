#include "common/inspect/trace.h"

#include "common/harness/csv.h"
#include "common/inspect/areas.h"

#include <string.h>

enum { KEPT = 128 /* for each site and warp: enough to store any thread's sums */ };

typedef struct {
  const Site *site;
  int32_t warp, number;
  Area area; // of the first lane
  Request request;
  int32_t pass_of_lane[WARP_THREADS];
  Cost cost;
} Traced;

static Traced *traced;
static size_t count, room;

void trace_restart(void) {
  count = 0;
}

// How many requests of this site and warp have been kept.
static int32_t kept_before(const Site *site, int32_t warp) {
  size_t i = count;
  while (i > 0 && (traced[i - 1].site != site || traced[i - 1].warp != warp)) {
    --i;
  }
  return i > 0 ? traced[i - 1].number + 1 : 0;
}

void trace_request(const Site *site, const Request *request,
                   const int32_t pass_of_lane[WARP_THREADS], Cost cost) {
  const int32_t warp = (int32_t)(threadIdx.x / WARP_THREADS);
  const int32_t number = blockIdx.x == 0 ? kept_before(site, warp) : KEPT;
  if (number < KEPT) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const void *first = (const void *)request->address[__builtin_ctz(request->lanes)];
    traced = with_room(traced, count, &room, sizeof *traced);
    traced[count] = (Traced){site, warp, number, *area_of(first, 1), *request, .cost = cost};
    memcpy(traced[count++].pass_of_lane, pass_of_lane, sizeof traced->pass_of_lane);
  }
}

size_t traced_requests(void) {
  return count;
}

bool is_traced(size_t request, int32_t lane) {
  return has_lane(&traced[request].request, lane);
}

void write_traced_lane(FILE *rows, size_t request, int32_t lane) {
  const Traced *one = &traced[request];
  const Area *area = &one->area;
  const ptrdiff_t offset = (ptrdiff_t)(one->request.address[lane] - (uintptr_t)area->start);
  const ptrdiff_t pitch = (ptrdiff_t)area->pitch;
  const ptrdiff_t size = (ptrdiff_t)area->element_bytes;
  const Line *line = &one->site->calls.lines[0];
  csv_text(rows, line->file);
  fprintf(rows, "%d,%s,%s,%d,%d,%d,%s,%td,%d,", line->number, line->function,
          operations[one->site->operation].name, one->warp, one->number, lane, area->name, offset,
          one->request.width);
  if (pitch > 0) {
    fprintf(rows, "%td,%td,%td,", offset / pitch, offset % pitch / size,
            (one->request.width + size - 1) / size);
  } else {
    fputs(",,,", rows);
  }
  if (area->shared) {
    fprintf(rows, "%d", one->pass_of_lane[lane]);
  }
  fprintf(rows, ",%d,%d\n", one->cost.cost, one->cost.ideal);
}
