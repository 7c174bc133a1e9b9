#include "common/inspect/tally.h"

#include "common/inspect/costs.h"
#include "common/inspect/flight.h"

#include <stdlib.h>
#include <string.h>

static Footprint footprint;

void tally_restart(void) {
  footprint = (Footprint){0};
  flight_restart();
  for (Site *site = all_sites(); site; site = site->next) {
    site->counts = (Counts){0};
  }
}

static void raise_to(uint64_t *most, uint64_t value) {
  *most = value > *most ? value : *most;
}

void tally_cluster(uint32_t first_block, int32_t blocks, int32_t block_threads) {
  footprint.launches += first_block == 0;
  footprint.blocks += (uint64_t)blocks;
  raise_to(&footprint.block_threads, (uint64_t)block_threads);
}

void tally_shared_memory(size_t bytes) {
  raise_to(&footprint.shared_bytes, bytes);
}

Totals tally_totals(void) {
  Totals totals = {.bytes_in_flight = bytes_in_flight(), .footprint = footprint};
  for (const Site *site = all_sites(); site; site = site->next) {
    add_counts(&totals.of[site->operation], &site->counts);
    if (site->operation == OP_GLOBAL_LOAD && strcmp(site->memory, "A") == 0) {
      add_counts(&totals.loads_of_a, &site->counts);
    } else if (site->operation == OP_GLOBAL_LOAD && strcmp(site->memory, "B") == 0) {
      add_counts(&totals.loads_of_b, &site->counts);
    }
  }
  return totals;
}

static int in_order(const void *left, const void *right) {
  const LineCounts *a = left;
  const LineCounts *b = right;
  if (a->operation != b->operation) {
    return (int)a->operation - (int)b->operation;
  }
  const int by_file = strcmp(a->line.file, b->line.file);
  const int by_line = by_file != 0 ? by_file : a->line.number - b->line.number;
  return by_line != 0 ? by_line : strcmp(a->memory, b->memory);
}

Tally tally_sites(void) {
  Tally tally = {0};
  size_t room = 0;
  for (const Site *site = all_sites(); site; site = site->next) {
    if (site->counts.requests == 0) {
      continue;
    }
    const LineCounts empty = {site->calls.lines[0], site->operation, site->memory, {0}};
    size_t i = 0;
    while (i < tally.line_count && in_order(&tally.lines[i], &empty) != 0) {
      ++i;
    }
    if (i == tally.line_count) {
      tally.lines = with_room(tally.lines, tally.line_count++, &room, sizeof *tally.lines);
      tally.lines[i] = empty;
    }
    add_counts(&tally.lines[i].counts, &site->counts);
    add_counts(&tally.totals[site->operation], &site->counts);
  }
  if (tally.lines) {
    qsort(tally.lines, tally.line_count, sizeof *tally.lines, in_order);
  }
  return tally;
}

double operations_per_byte(const Tally *tally, double products) {
  const uint64_t sectors = tally->totals[OP_GLOBAL_LOAD].cost + tally->totals[OP_GLOBAL_STORE].cost;
  return sectors > 0 ? 2 * products / ((double)sectors * SECTOR_BYTES) : 0;
}
