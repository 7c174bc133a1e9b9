#include "common/sim/memory.h"

#include "common/cuda_c.h"
#include "common/device.h"
#include "common/sim/threads.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

enum {
  FENCE_BYTES = 64 * 1024, // a whole number of pages, whatever their size
  ALIGNMENT = 256,
  MAX_ALLOCATIONS = 64,
  JUNK = 0xC5,
};

typedef struct {
  char *pages;
  char *start; // as near the upper fence as alignment allows
  size_t bytes;
} Allocation;

static Allocation allocations[MAX_ALLOCATIONS];

// The linker marks the ends of the section that __shared__ names, if any kernel has one.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern char __start_sim_shared[] __attribute__((weak)), __stop_sim_shared[] __attribute__((weak));

static alignas(1024) char dynamic_shared[MAX_CLUSTER_BLOCKS][SIM_SHARED_LIMIT];
static size_t dynamic_shared_bytes;

static size_t round_up(size_t bytes, size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

bool within(const void *address, size_t bytes, const void *start, size_t size) {
  return bytes <= size && (uintptr_t)address - (uintptr_t)start <= size - bytes;
}

static size_t static_shared_bytes(void) {
  return (uintptr_t)__stop_sim_shared - (uintptr_t)__start_sim_shared;
}

static size_t with_fences(size_t bytes) {
  return FENCE_BYTES + round_up(bytes, FENCE_BYTES) + FENCE_BYTES;
}

void *map_fenced(size_t bytes) {
  char *map =
      mmap(NULL, with_fences(bytes), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (map == MAP_FAILED ||
      mprotect(map + FENCE_BYTES, round_up(bytes, FENCE_BYTES), PROT_READ | PROT_WRITE) != 0) {
    fail(STATUS_FAILED, "the simulator cannot map %zu bytes: %s", bytes, strerror(errno));
  }
  return map + FENCE_BYTES;
}

void *device_alloc(size_t bytes) {
  for (int slot = 0; slot < MAX_ALLOCATIONS; ++slot) {
    if (!allocations[slot].pages) {
      char *pages = map_fenced(bytes);
      char *start = pages + round_up(bytes, FENCE_BYTES) - round_up(bytes, ALIGNMENT);
      memset(start + bytes, JUNK, round_up(bytes, ALIGNMENT) - bytes);
      allocations[slot] = (Allocation){pages, start, bytes};
      return start;
    }
  }
  fail(STATUS_FAILED, "the simulator holds at most %d allocations", MAX_ALLOCATIONS);
}

void device_free(void *memory) {
  for (int slot = 0; memory && slot < MAX_ALLOCATIONS; ++slot) {
    if (allocations[slot].start == memory) {
      munmap(allocations[slot].pages - FENCE_BYTES, with_fences(allocations[slot].bytes));
      allocations[slot] = (Allocation){0};
    }
  }
}

void device_copy(void *to, const void *from, size_t bytes) {
  memcpy(to, from, bytes);
}

const void *allocation_of(const void *address, size_t bytes) {
  for (int slot = 0; slot < MAX_ALLOCATIONS; ++slot) {
    if (within(address, bytes, allocations[slot].start, allocations[slot].bytes)) {
      return allocations[slot].start;
    }
  }
  return NULL;
}

bool is_shared(const void *address, size_t bytes) {
  return within(address, bytes, __start_sim_shared, static_shared_bytes()) ||
         within(address, bytes, dynamic_shared_memory(), dynamic_shared_bytes);
}

Span static_shared_span(void) {
  return (Span){__start_sim_shared, static_shared_bytes()};
}

Span dynamic_shared_span(int32_t rank) {
  return (Span){dynamic_shared[rank], dynamic_shared_bytes};
}

void sim_spoil(void *memory, size_t bytes) {
  memset(memory, JUNK, bytes);
}

void reset_shared_memory(int32_t blocks, size_t dynamic_bytes) {
  dynamic_shared_bytes = dynamic_bytes;
  for (int32_t rank = 0; rank < blocks; ++rank) {
    sim_spoil(dynamic_shared[rank], dynamic_bytes);
  }
  if (static_shared_bytes() > 0) {
    sim_spoil(__start_sim_shared, static_shared_bytes());
  }
}

void *dynamic_shared_memory(void) {
  return dynamic_shared[sim_cluster_rank()];
}

uint32_t sim_shared_address(const void *shared) {
  if (!within(shared, 1, dynamic_shared_memory(), dynamic_shared_bytes)) {
    kernel_fault("thread %u needs the address of something outside dynamic_shared_memory()",
                 threadIdx.x);
  }
  return (uint32_t)((const char *)shared - (const char *)dynamic_shared_memory());
}

void *sim_in_block(const void *shared, int32_t rank) {
  if (!block_is_running(rank)) {
    kernel_fault("thread %u reached into block %d of its cluster, which has ended or never "
                 "existed. No block may end while another can still signal it.",
                 threadIdx.x, rank);
  }
  return &dynamic_shared[rank][sim_shared_address(shared)];
}
