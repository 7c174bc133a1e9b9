#include "common/inspect/requests.h"

#include "common/inspect/costs.h"
#include "common/inspect/trace.h"
#include "common/sim/atomics.h"
#include "common/sim/threads.h"

enum { MAX_OPEN = 1 << 18, SLOTS = 2 * MAX_OPEN };

typedef struct {
  uint64_t visit;
  Site *site;
  uint32_t lanes, slot;
  int32_t width;
} OpenRequest;

// Pages of these cost nothing until they are touched.
static OpenRequest open[MAX_OPEN];
static uint32_t slots[SLOTS];                // each a request's number plus 1, or 0
static uintptr_t (*addresses)[MAX_OPEN + 8]; // of each lane; 8 more keep them apart in the cache
static uint32_t open_count;
static uint32_t expected; // the request that followed this lane's last

// NOLINTNEXTLINE(misc-no-recursion): twice at most
static uint32_t find_request(uint64_t visit) {
  if (expected < open_count && open[expected].visit == visit) {
    return expected;
  }
  uint32_t slot = visit % SLOTS;
  while (slots[slot] != 0 && open[slots[slot] - 1].visit != visit) {
    slot = (slot + 1) % SLOTS;
  }
  if (slots[slot] == 0) {
    if (open_count == MAX_OPEN) { // lets the other lanes catch up, and all of these be settled
      sim_yield();
      return find_request(visit);
    }
    open[open_count] = (OpenRequest){.visit = visit, .slot = slot};
    slots[slot] = ++open_count;
  }
  return slots[slot] - 1;
}

Site *join_request(Spot spot, Operation operation, const Operand *operand) {
  const int32_t width = operand ? operand->width : 0;
  uint32_t number = find_request(stir(spot.visit, (uint64_t)width << 8 | operation));
  while (open[number].lanes >> running_lane() & 1) { // a goto can lead to the same spot twice
    number = find_request(stir(open[number].visit, 0));
  }
  OpenRequest *request = &open[number];
  if (!request->site) {
    request->site = site_for(spot.place, operation, operand);
    request->width = width;
  }
  request->lanes |= 1U << running_lane();
  if (width > 0) {
    addresses = addresses ? addresses : allocate(WARP_THREADS * sizeof *addresses);
    addresses[running_lane()][number] = (uintptr_t)operand->address;
  }
  expected = number + 1;
  return request->site;
}

static Cost cost_of(uint32_t number) {
  Site *site = open[number].site;
  Request request = {open[number].lanes, open[number].width, {0}};
  for (int32_t lane = 0; lane < WARP_THREADS; ++lane) {
    request.address[lane] = addresses[lane][number];
  }
  int32_t wavefront_of_lane[WARP_THREADS] = {0};
  const Cost cost =
      is_global_traffic(site->operation)
          ? count_sectors(&request)
          : count_wavefronts(&request, site->operation == OP_SHARED_LOAD, wavefront_of_lane);
  trace_request(site, &request, wavefront_of_lane, cost);
  return cost;
}

void settle_requests(void) {
  for (uint32_t number = 0; number < open_count; ++number) {
    const OpenRequest *request = &open[number];
    const uint64_t lanes = (uint64_t)__builtin_popcount(request->lanes);
    const Cost cost = request->width > 0 ? cost_of(number) : (Cost){0, 0};
    add_counts(&request->site->counts,
               &(Counts){1, lanes * (uint64_t)request->width, (uint64_t)cost.cost,
                         (uint64_t)cost.ideal,
                         lanes * (uint64_t)operations[request->site->operation].products});
    slots[request->slot] = 0;
  }
  open_count = 0;
}
