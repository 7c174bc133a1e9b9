#include "common/inspect/sites.h"

#include "common/status.h"

#include <string.h>

enum { SLOTS = 1 << 16 };

static Site *slots[SLOTS];
static Site *newest;
static int32_t count;

void add_counts(Counts *sum, const Counts *more) {
  sum->requests += more->requests;
  sum->bytes += more->bytes;
  sum->cost += more->cost;
  sum->ideal += more->ideal;
  sum->products += more->products;
}

Site *site_for(uint64_t key, Operation operation, const Operand *operand) {
  key = stir(stir(key, operation), operand ? operand->area->key : 0);
  size_t slot = key % SLOTS;
  while (slots[slot] && slots[slot]->key != key) {
    slot = (slot + 1) % SLOTS;
  }
  if (!slots[slot]) {
    if (++count == SLOTS / 2) {
      fail(STATUS_FAILED, "the inspector can follow at most %d places in a kernel", count - 1);
    }
    slots[slot] = allocate(sizeof(Site));
    *slots[slot] = (Site){key, operation, .calls = present_calls(operand && operand->for_caller),
                          .next = newest};
    newest = slots[slot];
    if (operand) {
      memcpy(newest->memory, operand->area->name, NAME_BYTES);
    }
    if (newest->calls.count == 0) {
      fail(STATUS_FAILED, "the inspector finds no source lines: was the program stripped?");
    }
  }
  return slots[slot];
}

Site *all_sites(void) {
  return newest;
}
