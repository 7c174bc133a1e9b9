#include "common/inspect/trace.h"

#include "common/csv_file.h"
#include "common/sim/threads.h"
#include "common/sim/warp.h"

#include <string.h>

enum { KEPT = 128 /* for each site and warp: enough to store any thread's accumulators */ };

static Traced *traced;
static size_t count, room;
static bool is_tracing;

void start_tracing(void) {
  is_tracing = true;
}

void trace_restart(void) {
  count = 0;
  for (Site **site = all_sites; *site; ++site) {
    memset((*site)->traced, 0, sizeof(*site)->traced);
  }
}

void trace_request(Site *site, const Request *request,
                   const int32_t wavefront_of_lane[WARP_THREADS], Cost cost) {
  const int32_t warp = sim_thread_rank() / WARP_THREADS;
  if (is_tracing && running_block() == 0 && site->traced[warp] < KEPT) {
    const int32_t number = site->traced[warp]++;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const void *first = (const void *)request->address[__builtin_ctz(request->lanes)];
    traced = with_room(traced, count, &room, sizeof *traced);
    traced[count] = (Traced){site, warp, number, *area_of(first, 1), *request, .cost = cost};
    memcpy(traced[count++].wavefront_of_lane, wavefront_of_lane, sizeof traced->wavefront_of_lane);
  }
}

const Traced *traced_requests(size_t *how_many) {
  *how_many = count;
  return traced;
}

static void write_lane(FILE *rows, const Traced *one, int32_t lane) {
  const Area *area = &one->area;
  const ptrdiff_t offset = (ptrdiff_t)(one->request.address[lane] - (uintptr_t)area->start);
  const ptrdiff_t pitch = (ptrdiff_t)area->pitch;
  const ptrdiff_t size = (ptrdiff_t)area->element_bytes;
  const Line *line = &one->site->line;
  csv_text(rows, line->file);
  fprintf(rows, "%d,", line->number);
  csv_text(rows, line->function);
  fprintf(rows, "%s,%d,%d,%d,", operations[one->site->operation].name, one->warp, one->number,
          lane);
  csv_text(rows, one->site->memory);
  fprintf(rows, "%td,%d,", offset, one->request.width);
  if (pitch > 0) {
    fprintf(rows, "%td,%td,%td,", offset / pitch, offset % pitch / size,
            (one->request.width + size - 1) / size);
  } else {
    fputs(",,,", rows);
  }
  if (area->shared) {
    fprintf(rows, "%d", one->wavefront_of_lane[lane]);
  }
  fprintf(rows, ",%d,%d\n", one->cost.cost, one->cost.ideal);
}

void write_trace(FILE *rows, const char *prefix, const char *kernel) {
  for (const Traced *one = traced; one < traced + count; ++one) {
    for (int32_t lane = 0; lane < WARP_THREADS && is_of_kernel(one->site, kernel); ++lane) {
      if (has_lane(&one->request, lane)) {
        fputs(prefix, rows);
        write_lane(rows, one, lane);
      }
    }
  }
}
