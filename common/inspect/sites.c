#include "common/inspect/sites.h"

#include "common/sim/launch.h"

#include <string.h>

enum { SLOTS = 2 * MAX_SITES };

Site *all_sites[MAX_SITES];
static Site *slots[SLOTS];
static uint16_t count;

void add_counts(Counts *sum, const Counts *more) {
  sum->requests += more->requests;
  sum->bytes += more->bytes;
  sum->cost += more->cost;
  sum->ideal += more->ideal;
  sum->products += more->products;
  sum->idle += more->idle;
  sum->l1 += more->l1;
}

static uint64_t key_of_name(const char *name) {
  uint64_t key = 0;
  for (; *name; ++name) {
    key = stir(key, (uint8_t)*name);
  }
  return key;
}

static Site *new_site(uint64_t key, Operation operation, const Operand *operand) {
  if (count == MAX_SITES - 1) {
    give_up("the inspector can follow at most %d places in a program's kernels", count);
  }
  Site *site = allocate(sizeof *site);
  *site = (Site){key,   operation,        operand ? operand->manner : SIM_BY_PLAIN,
                 count, running_kernel(), .calls = present_calls(operand && operand->for_caller)};
  if (operand) {
    memcpy(site->memory, operand->area->region->name, NAME_BYTES);
    site->instruction = operand->instruction;
  }
  if (site->calls.count == 0) {
    fail(STATUS_FAILED, "the inspector finds no source lines: was the program stripped?");
  }
  site->line = operand ? line_of_address(&site->calls) : site->calls.lines[0];
  return all_sites[count++] = site;
}

Site *site_for(uint64_t key, Operation operation, const Operand *operand) {
  key = stir(stir(key, operation), operand ? key_of_name(operand->area->region->name) : 0);
  size_t slot = key % SLOTS;
  while (slots[slot] && slots[slot]->key != key) {
    slot = (slot + 1) % SLOTS;
  }
  slots[slot] = slots[slot] ? slots[slot] : new_site(key, operation, operand);
  return slots[slot];
}

bool is_of_kernel(const Site *site, const char *kernel) {
  return !kernel || strcmp(site->kernel, kernel) == 0;
}
