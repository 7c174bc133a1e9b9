#include "common/inspect/host.h"

#include "common/inspect/unset.h"
#include "common/inspect/source.h"
#include "common/sim/watch.h"

static uint64_t synchronizations = 1;

void watch_synchronize(void) {
  ++synchronizations;
}

void note_late_write(Area *area, const void *address, size_t bytes) {
  const size_t begin = offset_in(area, address);
  const bool is_first = area->written_in != synchronizations;
  area->late_begin = is_first || begin < area->late_begin ? begin : area->late_begin;
  area->late_end = is_first || begin + bytes > area->late_end ? begin + bytes : area->late_end;
  area->written_in = synchronizations;
}

void watch_fill(const void *address, size_t bytes, bool late) {
  Area *area = area_of(address, 1);
  if (area) {
    set_global(area, address, bytes);
  }
  if (area && late) {
    note_late_write(area, address, bytes);
  }
}

void watch_free(const void *start) {
  forget_area(start);
}

void check_host_access(const void *address, size_t bytes, bool writes) {
  const Region *region = region_at(address);
  if (!region || region->bytes == 0) {
    return;
  }
  if (region->freed) {
    host_fault("use after free: code on the host touches %s, which has been freed", region->name);
  }
  if (region->space < SIM_MANAGED) {
    host_fault("code on the host touches %s, which only a kernel can reach. The host must go "
               "through a copy, such as cudaMemcpy() makes.",
               region->name);
  }
  Area *area = area_of(address, bytes);
  if (area && area->written_in == synchronizations && offset_in(area, address) < area->late_end &&
      offset_in(area, address) + bytes > area->late_begin) {
    host_fault("code on the host touches %s while a kernel or a copy may still be writing it. The "
               "usual cause is a missing cudaDeviceSynchronize(): a launch returns at once.",
               region->name);
  }
  if (area && writes) {
    set_global(area, address, bytes);
  }
}
