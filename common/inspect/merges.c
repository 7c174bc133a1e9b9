// tests/simulate/merges.cu sets these rules beside what ptxas does.
#include "common/inspect/merges.h"

#include "common/sim/shared.h"

#include <stdlib.h>

enum {
  WIDEST = 16,
  REACH = 512, // requests. What was loaded longer ago is taken to have left the registers
};

// A request. Two have the same pattern if each lane's addresses in them differ by the same amount.
typedef struct {
  uint64_t pattern;
  uintptr_t first; // lane's address
  uint32_t order;
  Site *site;
  Cost cost;
} Offer;

static Offer *offers;
static Request *requests; // by their order
static size_t count, offer_room, request_room;

void offer_for_merging(Site *site, uint32_t stretch, const Request *request, Cost cost) {
  const uintptr_t first = request->address[__builtin_ctz(request->lanes)];
  uint64_t pattern = stir(stir(stretch, request->lanes), (uint64_t)request->width);
  for (int32_t lane = 0; lane < WARP_THREADS; ++lane) {
    pattern = stir(pattern, has_lane(request, lane) ? request->address[lane] - first : 0);
  }
  offers = with_room(offers, count, &offer_room, sizeof *offers);
  requests = with_room(requests, count, &request_room, sizeof *requests);
  offers[count] = (Offer){stir(pattern, first / WIDEST), first, (uint32_t)count, site, cost};
  requests[count++] = *request;
}

static int in_order(const void *left, const void *right) {
  const Offer *a = left;
  const Offer *b = right;
  return a->pattern != b->pattern ? (a->pattern > b->pattern ? 1 : -1)
                                  : (int)a->order - (int)b->order;
}

// The widest access that could begin at each lane's address. Halves merge four at a time. Loads
// of bytes merge only in a variable that is declared with a word's alignment; and their stores too
// seldom to count on.
static int32_t widest_at(const Offer *offer) {
  const Request *request = &requests[offer->order];
  const Area *area = area_of((const void *)offer->first, 1); // NOLINT(performance-no-int-to-ptr)
  const size_t declared = area->region->alignment;           // 0 for dynamic shared memory
  uintptr_t misfits = WIDEST | (declared > 0 ? sure_alignment(area->region) : 0);
  for (int32_t lane = 0; lane < WARP_THREADS; ++lane) {
    misfits |= has_lane(request, lane) ? request->address[lane] : 0;
  }
  const bool is_loose = request->width == 1 &&
                        (declared % BANK_BYTES != 0 || offer->site->operation == OP_SHARED_STORE);
  misfits |= is_loose ? 1 : request->width == 2 ? 8 : 0;
  return (int32_t)(misfits & -misfits);
}

static void charge(const Offer *leader, int32_t doublings) {
  Request request = requests[leader->order];
  request.width <<= doublings;
  int32_t wavefront_of_lane[WARP_THREADS];
  const Cost cost = doublings == 0
                        ? leader->cost
                        : count_wavefronts(&request, leader->site->operation == OP_SHARED_LOAD,
                                           wavefront_of_lane);
  add_counts(&leader->site->merged[doublings],
             &(Counts){1, .cost = (uint64_t)cost.cost, .ideal = (uint64_t)cost.ideal});
}

// These offers have one pattern, and lie within the same 16 bytes. One that repeats another is
// free.
static void merge_neighbours(const Offer *begin, const Offer *end) {
  const int32_t width = requests[begin->order].width;
  const Offer *at[WIDEST] = {0};
  for (const Offer *offer = end; offer-- > begin;) {
    at[offer->first % WIDEST] = offer;
  }
  int32_t doublings_of_byte[WIDEST] = {0};
  for (int32_t doublings = 0; doublings < MERGED_WIDTHS; ++doublings) {
    const int32_t merged = width << doublings;
    for (int32_t start = 0; start + merged <= WIDEST; start += merged) {
      int32_t filled = 0;
      while (filled < merged && at[start + filled]) {
        filled += width;
      }
      if (filled == merged && (doublings == 0 || widest_at(at[start]) >= merged)) {
        charge(at[start], doublings);
        for (int32_t byte = start; byte < start + merged; ++byte) {
          doublings_of_byte[byte] = doublings;
        }
      }
    }
  }
  for (const Offer *offer = begin; offer < end; ++offer) {
    const int32_t ruled_out = MERGED_WIDTHS - 1 - doublings_of_byte[offer->first % WIDEST];
    if (ruled_out > offer->site->widths_ruled_out) {
      offer->site->widths_ruled_out = ruled_out;
    }
  }
}

void settle_merges(void) {
  if (count > 0) {
    qsort(offers, count, sizeof *offers, in_order);
  }
  for (size_t begin = 0, end = 1; begin < count; begin = end++) {
    while (end < count && offers[end].pattern == offers[begin].pattern &&
           offers[end].order - offers[end - 1].order <= REACH) {
      ++end;
    }
    merge_neighbours(&offers[begin], &offers[end]);
  }
  count = 0;
}
