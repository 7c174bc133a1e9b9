#include "common/sim/shared.h"

#include "common/sim/gpus.h"
#include "common/sim/launch.h"
#include "common/sim/models.h"
#include "common/sim/threads.h"

#include <string.h>

enum { BASE_ALIGNMENT = 1024 /* of a block's first variable, and of dynamic_shared_memory() */ };

typedef struct {
  Region **at;
  size_t count, room;
} Variables;

// The linker marks the ends of the section that a C compiler alone puts `__shared__` in.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern char __start_sim_shared[] __attribute__((weak)), __stop_sim_shared[] __attribute__((weak));

alignas(BASE_ALIGNMENT) char sim_dynamic_shared[MAX_CLUSTER_BLOCKS * MOST_SHARED_OF_ANY];

static Variables at_file_scope, of_launch;
static size_t static_bytes, dynamic_bytes;
static uint64_t launch;

static size_t section_bytes(void) {
  return (uintptr_t)__stop_sim_shared - (uintptr_t)__start_sim_shared;
}

static char *dynamic_of(int32_t rank) {
  return &sim_dynamic_shared[(size_t)rank * MOST_SHARED_OF_ANY];
}

static void add(Variables *variables, Region *variable) {
  variables->at = with_room(variables->at, variables->count, &variables->room, sizeof(Region *));
  variables->at[variables->count++] = variable;
}

static void spoil_all(const Variables *variables) {
  for (size_t i = 0; i < variables->count; ++i) {
    sim_spoil(variables->at[i]->start, variables->at[i]->bytes);
  }
}

void sim_spoil(void *memory, size_t bytes) {
  memset(memory, SPOILED_BYTE, bytes);
}

void begin_shared_memory(size_t bytes) {
  ++launch;
  of_launch.count = static_bytes = 0;
  dynamic_bytes = bytes;
  for (int32_t rank = 0; rank < MAX_CLUSTER_BLOCKS; ++rank) {
    Region *known = region_at(dynamic_of(rank));
    (known ? known : add_region(SIM_SHARED, "dynamic", dynamic_of(rank), 0))->bytes = bytes;
  }
}

void spoil_shared_memory(int32_t blocks) {
  for (int32_t rank = 0; rank < blocks; ++rank) {
    sim_spoil(dynamic_of(rank), dynamic_bytes);
  }
  if (section_bytes() > 0) {
    sim_spoil(__start_sim_shared, section_bytes());
  }
  spoil_all(&at_file_scope);
  spoil_all(&of_launch);
}

void declare_shared(Region *variable) {
  if (!is_in_kernel()) {
    add(&at_file_scope, variable);
  } else if (variable->launch != launch) {
    sim_spoil(variable->start, variable->bytes);
    use_shared(variable);
  }
}

void use_shared(Region *variable) {
  if (variable->launch == launch) {
    return;
  }
  variable->launch = launch;
  add(&of_launch, variable);
  static_bytes += variable->bytes;
  if (static_bytes > SHARED_WITHOUT_OPTING_IN) {
    kernel_fault("with %s, the kernel's __shared__ variables take %zu bytes, and a GPU allows %d. "
                 "For more, use dynamic shared memory.",
                 variable->name, static_bytes, SHARED_WITHOUT_OPTING_IN);
  }
  require_shared_room(static_bytes);
}

size_t sure_alignment(const Region *variable) {
  size_t offsets = BASE_ALIGNMENT;
  for (size_t i = 0; i < of_launch.count; ++i) {
    offsets |= of_launch.at[i] == variable ? 0 : of_launch.at[i]->bytes;
  }
  const size_t by_neighbours = offsets & -offsets;
  return by_neighbours > variable->alignment ? by_neighbours : variable->alignment;
}

size_t dynamic_shared_bytes(void) {
  return dynamic_bytes;
}

bool is_shared(const void *address, size_t bytes) {
  if (within(address, bytes, __start_sim_shared, section_bytes()) ||
      within(address, bytes, dynamic_shared_memory(), dynamic_bytes)) {
    return true;
  }
  const Region *variable = region_at(address);
  return variable && variable->space == SIM_SHARED && variable->alignment > 0 &&
         within(address, bytes, variable->start, variable->bytes);
}

void *dynamic_shared_memory(void) {
  return dynamic_of(sim_cluster_rank());
}

uint32_t sim_shared_address(const void *shared) {
  if (!within(shared, 1, dynamic_shared_memory(), dynamic_bytes)) {
    kernel_fault("thread %s needs the address of something outside dynamic_shared_memory()",
                 sim_thread_name());
  }
  return (uint32_t)((const char *)shared - (const char *)dynamic_shared_memory());
}

void *sim_in_block(const void *shared, int32_t rank) {
  if (!block_is_running(rank)) {
    kernel_fault("thread %s reached into block %d of its cluster, which has ended or never "
                 "existed. No block may end while another can still signal it.",
                 sim_thread_name(), rank);
  }
  return dynamic_of(rank) + sim_shared_address(shared);
}
