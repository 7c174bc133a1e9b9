#include "common/sim/memory.h"

#include "common/sim/models.h"
#include "common/sim/shared.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
  FENCE_BYTES = 64 * 1024, // a whole number of pages, whatever their size
  ALIGNMENT = 256,
  MOST_FILLED = 256 << 20, // a larger allocation is left as untouched pages, which cost nothing
  FREED_KEPT = 16,
};

static Region **regions;
static size_t count, room;

static size_t round_up(size_t bytes, size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

static size_t with_fences(size_t bytes) {
  return FENCE_BYTES + round_up(bytes, FENCE_BYTES) + FENCE_BYTES;
}

static char *map_untouchable(void *at, size_t bytes) {
  char *map = mmap(at, bytes, PROT_NONE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at ? MAP_FIXED : 0), -1, 0);
  return map == MAP_FAILED ? NULL : map;
}

void *map_fenced(size_t bytes) {
  char *map = map_untouchable(NULL, with_fences(bytes));
  if (map && bytes > 0 &&
      mprotect(map + FENCE_BYTES, round_up(bytes, FENCE_BYTES), PROT_READ | PROT_WRITE) != 0) {
    munmap(map, with_fences(bytes));
    return NULL;
  }
  return map ? map + FENCE_BYTES : NULL;
}

// How many regions begin at or before an address.
static size_t count_up_to(const void *address) {
  size_t low = 0;
  for (size_t high = count; low < high;) {
    const size_t middle = (low + high) / 2;
    if ((uintptr_t)regions[middle]->start <= (uintptr_t)address) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

Region *add_region(SimSpace space, const char *name, void *start, size_t bytes) {
  Region *region = allocate(sizeof *region);
  *region = (Region){.start = start, .bytes = bytes, .space = space};
  snprintf(region->name, sizeof region->name, "%s", name);
  const size_t place = count_up_to(start);
  regions = with_room(regions, count, &room, sizeof(Region *));
  memmove(&regions[place + 1], &regions[place], (count++ - place) * sizeof(Region *));
  return regions[place] = region;
}

void remove_region(Region *region) {
  const size_t after = count_up_to(region->start);
  memmove(&regions[after - 1], &regions[after], (count-- - after) * sizeof(Region *));
  free(region);
}

Region *region_at(const void *address) {
  const size_t before = count_up_to(address);
  Region *region = before > 0 ? regions[before - 1] : NULL;
  return region && (within(address, 1, region->start, region->bytes) || address == region->start)
             ? region
             : NULL;
}

void regions_around(const void *address, Region *around[2]) {
  const size_t before = count_up_to(address);
  around[0] = before > 0 ? regions[before - 1] : NULL;
  around[1] = before < count ? regions[before] : NULL;
}

Region *const *all_regions(size_t *how_many) {
  *how_many = count;
  return regions;
}

// An allocation ends as near its upper fence as alignment allows.
static size_t slack_before(size_t bytes) {
  return round_up(bytes, FENCE_BYTES) - round_up(bytes, ALIGNMENT);
}

static char *mapping_of(const Region *region) {
  return region->start - slack_before(region->bytes) - FENCE_BYTES;
}

Region *allocate_region(SimSpace space, const char *name, size_t bytes) {
  char *pages = map_fenced(bytes);
  if (!pages) {
    return NULL;
  }
  Region *region = add_region(space, name, pages + slack_before(bytes), bytes);
  region->began_unset = bytes <= MOST_FILLED;
  for (size_t word = region->began_unset ? 0 : bytes / 4; word < round_up(bytes, ALIGNMENT) / 4;
       ++word) {
    ((uint32_t *)region->start)[word] = SIM_UNSET_WORD;
  }
  return region;
}

void free_region(Region *region) {
  static Region *kept[FREED_KEPT];
  static size_t frees;
  WATCH(watch_free(region->start));
  region->freed = true;
  map_untouchable(mapping_of(region), with_fences(region->bytes));

  Region *oldest = kept[frees % FREED_KEPT];
  kept[frees++ % FREED_KEPT] = region;
  if (oldest) {
    munmap(mapping_of(oldest), with_fences(oldest->bytes));
    remove_region(oldest);
  }
}

void sim_declare(SimSpace space, const char *name, const volatile void *start, size_t bytes,
                 size_t row_bytes, size_t element_bytes, size_t alignment) {
  Region *region = region_at((const void *)start);
  if (!region) {
    region = add_region(space, name, (void *)start, bytes);
    region->row_bytes = row_bytes;
    region->element_bytes = element_bytes;
    region->alignment = alignment;
  }
  if (space == SIM_SHARED) {
    declare_shared(region);
  }
}

static bool is_global(const void *address, size_t bytes) {
  const Region *region = region_at(address);
  return region && region->space != SIM_SHARED && !region->freed &&
         within(address, bytes, region->start, region->bytes);
}

void sim_check_access(bool shared, const void *address, size_t width) {
  const char *space = shared ? "shared" : "global";
  const size_t misalignment = (uintptr_t)address & (width - 1);
  if (misalignment != 0) {
    kernel_fault("thread %s made a misaligned access: %zu bytes of %s memory, at an address %zu "
                 "past a multiple of %zu. Look at the row length, the padding and the column.",
                 sim_thread_name(), width, space, misalignment, width);
  }
  if (!(shared ? is_shared(address, width) : is_global(address, width))) {
    WATCH(watch_stray(address, width));
    kernel_fault("thread %s touched an illegal address: its %zu-byte access at %p is not in %s "
                 "memory. Look for a missing edge guard, or the wrong space.",
                 sim_thread_name(), width, address, space);
  }
  WATCH(watch_alignment(address, width));
}

void sim_check_copy(const void *global, int32_t bytes) {
  if (!is_global(global, (size_t)bytes)) {
    kernel_fault("an asynchronous copy touched an illegal address: its %d bytes at %p are not in "
                 "global memory",
                 bytes, global);
  }
}
