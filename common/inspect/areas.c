#include "common/inspect/areas.h"

#include "common/inspect/witnesses.h"
#include "common/sim/faults.h"
#include "common/sim/shared.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { NEAR_BYTES = 1 << 20, FENCED_BYTES = 64 * 1024, RECENT = 4 };

static Area *recent[RECENT];

static bool is_dynamic(const Region *region) {
  return region->space == SIM_SHARED && region->alignment == 0;
}

static Area *area_for(Region *region) {
  if (!region->watcher) {
    region->watcher = allocate(sizeof(Area));
    *(Area *)region->watcher = (Area){region,
                                      region->start,
                                      region->bytes,
                                      .element_bytes = 1,
                                      .shape = {region->row_bytes, region->element_bytes},
                                      .read_only = region->space == SIM_CONSTANT,
                                      .shared = region->space == SIM_SHARED};
  }
  Area *area = region->watcher;
  area->bytes = is_dynamic(region) ? region->bytes : area->bytes; // each launch has its own size
  return area;
}

void refresh_areas(void) {
  for (int i = 0; i < RECENT; ++i) {
    recent[i] = NULL;
  }
}

void forget_area(const void *start) {
  Region *region = region_at(start);
  refresh_areas();
  if (region->watcher) {
    free(((Area *)region->watcher)->set_bits);
    free(region->watcher);
    region->watcher = NULL;
  }
}

void describe_matrix(MatrixArea matrix) {
  Area *area = area_for(region_at(matrix.start));
  snprintf(area->region->name, NAME_BYTES, "%s", matrix.name);
  area->start = matrix.start;
  area->bytes = matrix.rows > 0 ? (matrix.rows - 1) * matrix.pitch + matrix.row_bytes : 0;
  area->pitch = matrix.pitch;
  area->row_bytes = matrix.row_bytes;
  area->element_bytes = matrix.element_bytes;
  area->shape = (Shape){matrix.pitch, matrix.element_bytes};
  area->read_only = matrix.read_only;
  area->is_streamed = matrix.is_streamed;
}

const char *long_name(const Area *area) {
  return is_dynamic(area->region) ? "dynamic shared memory" : area->region->name;
}

Area *area_of(const void *address, size_t bytes) {
  static uint32_t lookups;
  for (int i = 0; i < RECENT; ++i) {
    if (recent[i] && within(address, bytes, recent[i]->start, recent[i]->bytes)) {
      return recent[i];
    }
  }
  Region *region = region_at(address);
  Area *area = region && !region->freed ? area_for(region) : NULL;
  if (!area || !within(address, bytes, area->start, area->bytes)) {
    return NULL;
  }
  return recent[lookups++ % RECENT] = area;
}

// How far an address is from a region.
static uintptr_t gap(const void *address, const Region *region) {
  const uintptr_t at = (uintptr_t)address;
  const uintptr_t start = (uintptr_t)region->start;
  return at < start ? start - at : at < start + region->bytes ? 0 : at - start - region->bytes;
}

// Whether an address that no region holds is the host's. Fences are mapped too, and so is the space
// between variables; but nothing of the host's lies as near as those do.
static bool is_on_host(const void *address, const Region *nearest) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  const size_t reach = !nearest                                                 ? 0
                       : nearest->alignment > 0 && nearest->space != SIM_SHARED ? nearest->bytes
                       : nearest->space == SIM_SHARED                           ? FENCED_BYTES / 2
                                                                                : FENCED_BYTES;
  return !(nearest && gap(address, nearest) < reach) &&
         msync((char *)address - (uintptr_t)address % page, 1, MS_ASYNC) == 0;
}

static const char *overrun_cause(const Area *area) {
  if (area->shared) {
    return is_dynamic(area->region)
               ? "a launch that asks for too few bytes of it, or for none"
               : "an array that is smaller than the code that uses it supposes";
  }
  return area->pitch > 0
             ? "a missing guard at the edge, a row and a column that are swapped, or "
               "the wrong leading dimension"
             : "a missing guard such as `if (i < n)`, or an allocation that is too small";
}

__attribute__((noreturn)) static void fault_outside(const void *address, size_t bytes,
                                                    const char *deed) {
  const char *plural = bytes == 1 ? "" : "s";
  Region *around[2];
  Region *nearest = NULL;
  regions_around(address, around);
  for (int i = 0; i < 2; ++i) {
    if (around[i] && gap(address, around[i]) < (nearest ? gap(address, nearest) : NEAR_BYTES)) {
      nearest = around[i];
    }
  }
  if (nearest && nearest->freed && gap(address, nearest) == 0) {
    kernel_fault("use after free: thread %s %s %s, which has been freed", sim_thread_name(), deed,
                 nearest->name);
  }
  if (is_on_host(address, nearest)) {
    kernel_fault("thread %s %s the host's memory, which a kernel cannot reach. The usual cause is "
                 "a pointer from malloc(), new or a host variable, where one from cudaMalloc() "
                 "belongs; or else an index that is far too large.",
                 sim_thread_name(), deed);
  }
  if (!nearest || nearest->freed) {
    kernel_fault("out of bounds: thread %s %s %zu byte%s far from any memory that a kernel may "
                 "touch. The usual cause is a null pointer, one that was never allocated, or an "
                 "index that is far too large.",
                 sim_thread_name(), deed, bytes, plural);
  }
  const Area *area = area_for(nearest);
  mark_scene(area, offset_in(area, address));
  kernel_fault("out of bounds: thread %s %s %zu byte%s at offset %td of %s, which has %zu bytes. "
               "The usual cause is %s.",
               sim_thread_name(), deed, bytes, plural,
               (ptrdiff_t)((uintptr_t)address - (uintptr_t)area->start), long_name(area),
               area->bytes, overrun_cause(area));
}

Area *require_area(const void *address, size_t bytes, const char *deed, bool writes) {
  Area *area = area_of(address, bytes);
  if (!area) {
    fault_outside(address, bytes, deed);
  }
  if (area->shared && !is_dynamic(area->region)) {
    use_shared(area->region);
  }
  if (writes && area->read_only) {
    mark_scene(area, offset_in(area, address));
    kernel_fault("out of bounds: thread %s writes to %s, which is %s. The usual cause is the "
                 "wrong pointer.",
                 sim_thread_name(), long_name(area),
                 area->region->space == SIM_CONSTANT ? "__constant__" : "an input");
  }
  const size_t offset = offset_in(area, address);
  if (writes && area->pitch > area->row_bytes && offset % area->pitch + bytes > area->row_bytes) {
    mark_scene(area, offset);
    kernel_fault("out of bounds: thread %s writes into the padding after row %zu of %s. The usual "
                 "cause is a missing guard at the right edge, or the wrong leading dimension.",
                 sim_thread_name(), offset / area->pitch, long_name(area));
  }
  return area;
}

void require_sure_alignment(const Area *area, size_t width) {
  const Region *variable = area->region;
  if (area->shared && !is_dynamic(variable) && width > variable->alignment &&
      width > sure_alignment(variable)) {
    kernel_fault("thread %s may make a misaligned access: it needs a multiple of %zu bytes, but "
                 "the declaration of %s promises only %zu, and nvcc packs the kernel's other "
                 "__shared__ variables around it. Declare it with __align__(%zu).",
                 sim_thread_name(), width, variable->name, variable->alignment, width);
  }
}
