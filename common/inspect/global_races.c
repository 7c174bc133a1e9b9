// Each word keeps stamps of its last few accesses, where shared memory keeps them all. So memory
// grows only with the bytes that are touched, and a race can be missed but never invented.
#include "common/inspect/global_races.h"

#include "common/inspect/order.h"
#include "common/inspect/tally.h"
#include "common/inspect/witnesses.h"
#include "common/sim/faults.h"

#include <stdlib.h>
#include <string.h>

enum { WORD_BYTES = 4, STAMPS = 4, PAGE_BYTES = 1024, WIDEST_STORE = 16 };

typedef struct {
  uint32_t time; // which also tells the block
  uint32_t site : 16, thread : 12;
  uint32_t bytes : WORD_BYTES; // a bit for each; none in an empty stamp
} Stamp;

typedef struct StampPage {
  Stamp of_word[PAGE_BYTES / WORD_BYTES][STAMPS];
  struct StampPage *older;
} StampPage;

typedef struct {
  Stamp first, second;
  const Area *area;
  size_t offset;
} Race;

static StampPage *newest_page;
static size_t page_count;
static struct {
  void **at;
  size_t count, room;
} tables;

// Many threads may set one flag. A hook comes before its store, so the value is compared later.
static struct {
  Race race;
  const void *address; // NULL if no store is waiting
  size_t bytes;
  char before[WIDEST_STORE];
} doubted;

void forget_stamps(void) {
  size_t count = 0;
  Region *const *regions = tables.count > 0 ? all_regions(&count) : NULL;
  for (size_t i = 0; i < count; ++i) {
    if (regions[i]->watcher) {
      ((Area *)regions[i]->watcher)->pages = NULL;
    }
  }
  while (tables.count > 0) {
    free(tables.at[--tables.count]);
  }
  for (; newest_page; --page_count) {
    StampPage *page = newest_page;
    newest_page = page->older;
    free(page);
  }
  doubted.address = NULL;
}

size_t stamped_bytes(void) {
  return page_count * PAGE_BYTES;
}

static Stamp *stamps_of(Area *area, size_t offset) {
  if (!area->pages) {
    tables.at = with_room(tables.at, tables.count, &tables.room, sizeof *tables.at);
    area->pages = allocate((area->bytes / PAGE_BYTES + 1) * sizeof(StampPage *));
    tables.at[tables.count++] = area->pages;
  }
  StampPage **page = &area->pages[offset / PAGE_BYTES];
  if (!*page) {
    *page = allocate(sizeof **page);
    (*page)->older = newest_page;
    newest_page = *page;
    ++page_count;
  }
  return (*page)->of_word[offset % PAGE_BYTES / WORD_BYTES];
}

static bool is_load(const Site *site) {
  return site->operation == OP_GLOBAL_LOAD;
}

static bool is_plain_store(const Site *site) {
  return !is_load(site) && site->manner == SIM_BY_PLAIN;
}

// PTX counts volatile accesses as atomic. And a CAS loop may begin with a plain read, which it
// checks.
static bool can_conflict(const Site *one, const Site *other) {
  return !(is_load(one) && is_load(other)) &&
         (one->manner == SIM_BY_PLAIN || other->manner == SIM_BY_PLAIN) &&
         !(is_load(one) && other->manner == SIM_BY_CAS) &&
         !(is_load(other) && one->manner == SIM_BY_CAS);
}

static Moment moment_of(Stamp stamp) {
  return (Moment){agent_of((int32_t)stamp.thread), stamp.time};
}

// A thread that has taken the last ticket from a counter may reset it, with or without a fence.
static bool resets_own_counter(const Stamp *stamps, Stamp mine) {
  for (int i = 0; i < STAMPS && !is_load(site_numbered(mine.site)); ++i) {
    if (stamps[i].bytes && stamps[i].thread == mine.thread && is_in_cluster(stamps[i].time) &&
        site_numbered(stamps[i].site)->manner >= SIM_BY_ATOMIC) {
      return true;
    }
  }
  return false;
}

static bool is_ordered(const Stamp *stamps, Stamp old, Stamp mine) {
  const int32_t thread = (int32_t)mine.thread;
  return is_behind_in_grid(moment_of(old), thread) ||
         (site_numbered(old.site)->manner != SIM_BY_PLAIN &&
          (has_heard_from(moment_of(old), thread) || resets_own_counter(stamps, mine)));
}

static const char *cause_of(const Race *race) {
  const Site *first = site_numbered(race->first.site);
  const Site *second = site_numbered(race->second.site);
  const bool same_block = is_in_cluster(race->first.time);
  if (tally_footprint().reads_of_flat_y > 0) {
    return "a launch of one dimension, for a kernel that uses threadIdx.y or blockIdx.y";
  }
  if (first->calls.lines[0].number == second->calls.lines[0].number) {
    return is_load(first) || is_load(second)
               ? "an update such as += that needs an atomic function, or a result written over its "
                 "own input"
               : "an index that is the same for two threads";
  }
  if (same_block) {
    return "a missing __syncthreads(), or two threads that take the same place for their own";
  }
  return has_acquired((int32_t)race->second.thread) && second->manner == SIM_BY_PLAIN
             ? "a missing __threadfence() before the atomic function that tells the other block"
             : "counting on the order of blocks, which is none: __syncthreads() reaches only its "
               "own. What must come first belongs in an earlier launch";
}

static const char *deed_of(Stamp stamp) {
  const Site *site = site_numbered(stamp.site);
  return site->manner >= SIM_BY_ATOMIC ? "updated atomically" : is_load(site) ? "read" : "written";
}

static void call_witness(Stamp stamp) {
  const Site *site = site_numbered(stamp.site);
  add_witness_from(first_block_at(stamp.time), (int32_t)stamp.thread,
                   operations[site->operation].deed, &site->calls);
}

__attribute__((noreturn)) static void fault_race(const Race *race) {
  const bool same_warp = race->first.thread / WARP_THREADS == race->second.thread / WARP_THREADS;
  call_witness(race->first);
  call_witness(race->second);
  mark_scene(race->area, race->offset);
  kernel_fault(
      "race in global memory: byte %zu of %s is %s by one thread and %s by another, in %s, "
      "with nothing to say which comes first. The usual cause is %s.",
      race->offset, long_name(race->area), deed_of(race->first), deed_of(race->second),
      !is_in_cluster(race->first.time) ? "another block"
      : same_warp                      ? "the same warp"
                                       : "another warp",
      cause_of(race));
}

void settle_store(void) {
  const void *address = doubted.address;
  doubted.address = NULL;
  if (address && memcmp(address, doubted.before, doubted.bytes) != 0) {
    fault_race(&doubted.race);
  }
  if (address) {
    site_numbered(doubted.race.second.site)->note =
        "threads store to the same place in no order. That is harmless only while, as in this run, "
        "they store the same value";
  }
}

// What a stamp is worth keeping. An empty one is worth nothing, and nor is one that `mine` covers.
// A plain store is worth most, then any write, and then an access from afar, which fewer barriers
// order.
static int worth_of(Stamp old, Stamp mine) {
  if (!old.bytes) {
    return 1;
  }
  const Site *site = site_numbered(old.site);
  const Site *my_site = site_numbered(mine.site);
  if ((old.bytes & ~mine.bytes) == 0 &&
      (is_plain_store(my_site) ||
       (site->operation == my_site->operation && site->manner == my_site->manner &&
        is_in_cluster(old.time) && is_behind(moment_of(old), (int32_t)mine.thread)))) {
    return 0;
  }
  return 2 + 8 * is_plain_store(site) + 4 * !is_load(site) + 2 * !is_in_cluster(old.time) +
         (old.thread / WARP_THREADS != mine.thread / WARP_THREADS);
}

// Gives whether the store must be doubted. It faults on any other race.
static bool stamp_word(Area *area, size_t word, Stamp mine, bool may_doubt) {
  Stamp *stamps = stamps_of(area, word);
  const Site *my_site = site_numbered(mine.site);
  bool doubts = false;
  int cheapest = 0;
  int least = INT32_MAX;
  for (int i = 0; i < STAMPS; ++i) {
    const uint32_t both = stamps[i].bytes & mine.bytes;
    if (both && can_conflict(site_numbered(stamps[i].site), my_site) &&
        !is_ordered(stamps, stamps[i], mine)) {
      const Race race = {stamps[i], mine, area, word + (size_t)__builtin_ctz(both)};
      if (!may_doubt || !is_plain_store(site_numbered(stamps[i].site))) {
        fault_race(&race);
      }
      doubted.race = race;
      doubts = true;
    }
    const int worth = worth_of(stamps[i], mine);
    cheapest = worth < least ? i : cheapest;
    least = worth < least ? worth : least;
  }
  stamps[cheapest] = mine;
  return doubts;
}

void check_global_access(int32_t thread, Site *site, Area *area, const void *address,
                         size_t bytes) {
  if (!is_load(site)) {
    settle_store();
  }
  const size_t begin = offset_in(area, address);
  const size_t end = begin + bytes;
  const bool may_doubt = is_plain_store(site) && bytes <= WIDEST_STORE;
  for (size_t word = begin / WORD_BYTES * WORD_BYTES; word < end; word += WORD_BYTES) {
    const uint32_t from_begin = word < begin ? 0xFU << (begin - word) : 0xFU;
    const uint32_t to_end = end - word < WORD_BYTES ? (1U << (end - word)) - 1 : 0xFU;
    const Stamp mine = {thread_moment(thread).time, site->number, (uint32_t)thread & 0xFFFU,
                        from_begin & to_end & 0xFU};
    if (stamp_word(area, word, mine, may_doubt)) {
      doubted.address = address;
      doubted.bytes = bytes;
      memcpy(doubted.before, address, bytes);
    }
  }
}
