// tests/data/h100-requests.txt holds what an H100 counted for a hundred patterns of addresses, and
// the rules for sectors and for shared memory give every figure of it.
#include "common/inspect/costs.h"

#include "common/sim/intrinsics.h"

Cost count_sectors(const Request *request) {
  uintptr_t sectors[WARP_THREADS];
  uint32_t wanted[WARP_THREADS]; // a bit for each byte of the sector
  int32_t count = 0;
  for (int32_t lane = 0; lane < WARP_THREADS; ++lane) {
    if (!has_lane(request, lane)) {
      continue;
    }
    const uintptr_t address = request->address[lane];
    int32_t found = count - 1;
    while (found >= 0 && sectors[found] != address / SECTOR_BYTES) {
      --found;
    }
    if (found < 0) {
      found = count++;
      sectors[found] = address / SECTOR_BYTES;
      wanted[found] = 0;
    }
    wanted[found] |= ((1U << request->width) - 1) << address % SECTOR_BYTES;
  }
  int32_t bytes = 0;
  for (int32_t i = 0; i < count; ++i) {
    bytes += __builtin_popcount(wanted[i]);
  }
  return (Cost){count, (bytes + SECTOR_BYTES - 1) / SECTOR_BYTES};
}

// Whether each lane wants the same address as the one whose number differs by this bit.
static bool lanes_pair_up(const Request *request, int32_t bit) {
  for (int32_t lane = 0; lane < WARP_THREADS; ++lane) {
    if (has_lane(request, lane) && has_lane(request, lane ^ bit) &&
        request->address[lane] != request->address[lane ^ bit]) {
      return false;
    }
  }
  return true;
}

// Serves `count` lanes together, from `first_wavefront` on. Gives the wavefronts that they took.
// Lanes of one width collide in all of their banks or in none, so the first bank tells.
static int32_t serve(const Request *request, int32_t first, int32_t count, int32_t first_wavefront,
                     int32_t wavefront_of_lane[WARP_THREADS]) {
  uintptr_t words[BANKS][WARP_THREADS];
  int32_t queued[BANKS] = {0};
  int32_t wavefronts = 0;
  for (int32_t lane = first; lane < first + count; ++lane) {
    if (has_lane(request, lane)) {
      const uintptr_t word = request->address[lane] / BANK_BYTES;
      const uintptr_t bank = word % BANKS;
      int32_t place = 0;
      while (place < queued[bank] && words[bank][place] != word) {
        ++place;
      }
      words[bank][place] = word;
      queued[bank] = max(queued[bank], place + 1);
      wavefronts = max(wavefronts, place + 1);
      wavefront_of_lane[lane] = first_wavefront + place;
    }
  }
  return wavefronts;
}

Cost count_wavefronts(const Request *request, bool is_load,
                      int32_t wavefront_of_lane[WARP_THREADS]) {
  // As many lanes go together as fill the banks; or twice as many, if they load in pairs.
  int32_t together = BANKS * BANK_BYTES / max(request->width, BANK_BYTES);
  if (is_load && together < WARP_THREADS &&
      (lanes_pair_up(request, 1) || lanes_pair_up(request, 2))) {
    together *= 2;
  }
  Cost wavefronts = {0, 0};
  for (int32_t first = 0; first < WARP_THREADS; first += together) {
    const int32_t taken = serve(request, first, together, wavefronts.cost, wavefront_of_lane);
    wavefronts.cost += taken;
    wavefronts.ideal += taken > 0;
  }
  return wavefronts;
}

// L1 and shared memory are one array, so the same banks serve both. But L1 must also find each
// cache line, and it looks up four tags at a time.
int32_t count_l1_wavefronts(const Request *request, bool is_load) {
  enum { TAGS_AT_ONCE = 4 };
  uintptr_t lines[WARP_THREADS];
  int32_t count = 0;
  for (int32_t lane = 0; lane < WARP_THREADS; ++lane) {
    lines[count] = request->address[lane] / CACHE_LINE_BYTES;
    int32_t found = count - 1;
    while (found >= 0 && lines[found] != lines[count]) {
      --found;
    }
    count += found < 0 && has_lane(request, lane);
  }
  int32_t wavefront_of_lane[WARP_THREADS];
  return max(count_wavefronts(request, is_load, wavefront_of_lane).cost,
             (count + TAGS_AT_ONCE - 1) / TAGS_AT_ONCE);
}
