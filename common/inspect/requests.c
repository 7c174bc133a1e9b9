#include "common/inspect/requests.h"

#include "common/inspect/costs.h"
#include "common/inspect/merges.h"
#include "common/inspect/trace.h"
#include "common/sim/atomics.h"
#include "common/sim/threads.h"

enum { MAX_OPEN = 1 << 18, SLOTS = 2 * MAX_OPEN };

typedef struct {
  uint64_t visit;
  Site *site;
  uint32_t lanes, slot, stretch;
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
    request->stretch = operand ? operand->stretch : 0;
  }
  request->lanes |= 1U << running_lane();
  if (width > 0) {
    addresses = addresses ? addresses : allocate(WARP_THREADS * sizeof *addresses);
    addresses[running_lane()][number] = (uintptr_t)operand->address;
  }
  expected = number + 1;
  return request->site;
}

static void add_cost(Counts *counts, uint32_t number) {
  Site *site = open[number].site;
  Request request = {open[number].lanes, open[number].width, {0}};
  for (int32_t lane = 0; lane < WARP_THREADS; ++lane) {
    request.address[lane] = addresses[lane][number];
  }
  int32_t wavefront_of_lane[WARP_THREADS] = {0};
  const bool is_global = is_global_traffic(site->operation);
  const Cost cost =
      is_global ? count_sectors(&request)
                : count_wavefronts(&request, site->operation == OP_SHARED_LOAD, wavefront_of_lane);
  counts->cost = (uint64_t)cost.cost;
  counts->ideal = (uint64_t)cost.ideal;
  if (is_global &&
      !(site->instruction && site->instruction->use.deferred)) { // cp.async bypasses it
    counts->l1 = (uint64_t)count_l1_wavefronts(&request, site->operation == OP_GLOBAL_LOAD);
  }
  if (may_merge(site)) {
    offer_for_merging(site, open[number].stretch, &request, cost);
  }
  trace_request(site, &request, wavefront_of_lane, cost);
}

void settle_requests(void) {
  for (uint32_t number = 0; number < open_count; ++number) {
    const OpenRequest *request = &open[number];
    const uint64_t lanes = (uint64_t)__builtin_popcount(request->lanes);
    Counts counts = {1, lanes * (uint64_t)request->width,
                     .products = lanes * (uint64_t)operations[request->site->operation].products};
    counts.idle = can_diverge(request->site) ? WARP_THREADS - lanes : 0;
    if (request->width > 0) {
      add_cost(&counts, number);
    }
    add_counts(&request->site->counts, &counts);
    slots[request->slot] = 0;
  }
  settle_merges();
  open_count = 0;
}
