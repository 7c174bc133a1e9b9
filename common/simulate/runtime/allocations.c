#include "common/simulate/runtime/runtime.h"

#include "common/sim/gpus.h"

#include <ctype.h>
#include <string.h>

enum { PITCH_UNIT = 512 };

// The first allocation to have had each name.
typedef struct {
  char name[NAME_BYTES];
  Calls calls;
  const void *start;
} Namesake;

static Namesake *namesakes;
static size_t namesake_count, namesake_room, bytes_in_use;

// From "(void **)&d_a, bytes" it takes "d_a". It takes nothing unless there is an &.
static void name_from_spelling(char name[NAME_BYTES], const char *spelling) {
  const char *ampersand = memchr(spelling, '&', strcspn(spelling, ","));
  const char *at = ampersand ? ampersand + 1 + strspn(ampersand + 1, " (") : "";
  size_t length = 0;
  for (; length < NAME_BYTES - 1 && (isalnum((uint8_t)*at) || (*at && strchr("_.->[]", *at)));
       ++at) {
    name[length++] = *at;
  }
  name[length] = '\0';
}

static void name_after_line(char name[NAME_BYTES], const Line *line) {
  const char *slash = strrchr(line->file, '/');
  snprintf(name, NAME_BYTES, "%s:%d", slash ? slash + 1 : line->file, line->number);
}

static int32_t first_difference(const Calls *one, const Calls *other) {
  for (int32_t i = 0; i < one->count && i < other->count; ++i) {
    if (one->lines[i].number != other->lines[i].number ||
        strcmp(one->lines[i].file, other->lines[i].file) != 0) {
      return i;
    }
  }
  return -1;
}

// A helper that allocates for several callers has one variable for all. Then each allocation is
// named after the line that called for it.
static void choose_name(Region *region, const char *spelling) {
  const Calls calls = present_calls(false);
  name_from_spelling(region->name, spelling);
  if (!*region->name && calls.count > 0) {
    name_after_line(region->name, &calls.lines[calls.count > 1]);
    return;
  }
  size_t i = 0;
  while (i < namesake_count && strcmp(namesakes[i].name, region->name) != 0) {
    ++i;
  }
  if (i == namesake_count) {
    namesakes = with_room(namesakes, namesake_count++, &namesake_room, sizeof *namesakes);
    memcpy(namesakes[i].name, region->name, NAME_BYTES);
    namesakes[i].start = NULL;
  }
  Region *first = region_at(namesakes[i].start);
  if (!first || first->freed || first == region) {
    namesakes[i].calls = calls;
    namesakes[i].start = region->start;
    return;
  }
  const int32_t level = first_difference(&calls, &namesakes[i].calls);
  if (level >= 0) {
    name_after_line(region->name, &calls.lines[level]);
    if (strcmp(first->name, namesakes[i].name) == 0) {
      name_after_line(first->name, &namesakes[i].calls.lines[level]);
    }
  }
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
  *total_bytes = (size_t)simulated_gpu->memory_gib << 30;
  *free_bytes = *total_bytes - bytes_in_use;
  return cudaSuccess;
}

cudaError_t sim_malloc(SimHome home, const char *spelling, void *pointer, size_t bytes, ...) {
  static const SimSpace spaces[] = {
      [SIM_ON_DEVICE] = SIM_GLOBAL, [SIM_ON_BOTH] = SIM_MANAGED, [SIM_ON_HOST] = SIM_PINNED};
  size_t free_bytes = 0;
  require_first_thread();
  cudaMemGetInfo(&free_bytes, &(size_t){0});
  if (!pointer) {
    host_fault("an allocation needs the address of a pointer, as in cudaMalloc(&d_a, bytes)");
  }
  *(void **)pointer = NULL;
  if (bytes == 0) {
    return cudaSuccess;
  }
  Region *region = bytes <= free_bytes ? allocate_region(spaces[home], "", bytes) : NULL;
  if (!region) {
    return set_error(cudaErrorMemoryAllocation);
  }
  choose_name(region, spelling);
  bytes_in_use += bytes;
  *(void **)pointer = region->start;
  return cudaSuccess;
}

cudaError_t sim_malloc_pitch(const char *spelling, void *pointer, size_t *pitch, size_t row_bytes,
                             size_t rows) {
  *pitch = (row_bytes + PITCH_UNIT - 1) / PITCH_UNIT * PITCH_UNIT;
  return sim_malloc(SIM_ON_DEVICE, spelling, pointer, *pitch * rows);
}

static void release(Region *region) {
  bytes_in_use -= region->bytes < bytes_in_use ? region->bytes : bytes_in_use;
  free_region(region);
}

static cudaError_t free_memory(const char *function, void *memory, bool is_pinned) {
  Region *region = region_at(memory);
  cudaDeviceSynchronize();
  if (!memory) {
    return cudaSuccess;
  }
  if (!region || region->start != memory || !is_allocation(region)) {
    host_fault("%s() is given a pointer that no allocation of CUDA's returned, or that was freed "
               "long ago",
               function);
  }
  if (region->freed) {
    host_fault("%s is freed twice", region->name);
  }
  if ((region->space == SIM_PINNED) != is_pinned) {
    host_fault("%s is freed with %s(), but needs %s()", region->name, function,
               is_pinned ? "cudaFree" : "cudaFreeHost");
  }
  release(region);
  return cudaSuccess;
}

cudaError_t cudaFree(void *memory) {
  return free_memory("cudaFree", memory, false);
}

cudaError_t cudaFreeAsync(void *memory, cudaStream_t stream) {
  (void)stream;
  return cudaFree(memory);
}

cudaError_t cudaFreeHost(void *memory) {
  return free_memory("cudaFreeHost", memory, true);
}

cudaError_t cudaHostRegister(void *memory, size_t bytes, unsigned flags) {
  (void)flags;
  Region *around[2];
  regions_around(memory, around);
  if (!memory || bytes == 0 || region_at(memory) ||
      (around[1] && within(around[1]->start, 1, memory, bytes))) {
    return set_error(cudaErrorInvalidValue);
  }
  Region *region = add_region(SIM_PINNED, "", memory, bytes);
  region->is_registered = true;
  choose_name(region, "");
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *memory) {
  Region *region = region_at(memory);
  if (!region || region->start != memory || !region->is_registered) {
    return set_error(cudaErrorInvalidValue);
  }
  WATCH(watch_free(memory));
  remove_region(region);
  return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void *pointer, void *pinned, unsigned flags) {
  (void)flags;
  const Region *region = region_at(pinned);
  *(void **)pointer = pinned;
  return region && region->space == SIM_PINNED ? cudaSuccess : set_error(cudaErrorInvalidValue);
}

// Programs call it last, and sometimes before their destructors free; so it frees nothing.
cudaError_t cudaDeviceReset(void) {
  cudaGetLastError();
  return cudaDeviceSynchronize();
}
