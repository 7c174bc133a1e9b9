#include "common/simulate/runtime/runtime.h"

#include "common/sim/gpus.h"
#include "common/sim/launch.h"
#include "common/sim/threads.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
  uintptr_t kernel;
  size_t bytes;
} OptIn;

// A stack, since a kernel's arguments are worked out after its <<<…>>>, and may launch another.
static Launch *configured;
static size_t configured_count, configured_room;
static OptIn *opt_ins;
static size_t opt_in_count, opt_in_room;

static OptIn *opt_in_of(uintptr_t kernel) {
  size_t i = 0;
  while (i < opt_in_count && opt_ins[i].kernel != kernel) {
    ++i;
  }
  if (i == opt_in_count) {
    opt_ins = with_room(opt_ins, opt_in_count++, &opt_in_room, sizeof *opt_ins);
    opt_ins[i] = (OptIn){kernel, 0};
  }
  return &opt_ins[i];
}

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
  if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
    if (value < 0 || value > simulated_gpu->block_shared_bytes) {
      return set_error(cudaErrorInvalidValue);
    }
    opt_in_of((uintptr_t)kernel)->bytes = (size_t)value;
  }
  return cudaSuccess;
}

void sim_configure(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
  (void)stream;
  require_first_thread();
  configured = with_room(configured, configured_count, &configured_room, sizeof *configured);
  configured[configured_count++] =
      (Launch){.grid = grid, .block = block, .shared_bytes = shared_bytes, .cluster_blocks = 1};
}

// A long launch shows its own progress. This is for many short ones.
static void show_launches(void) {
  static uint64_t launches;
  static double quiet_since;
  const double now = seconds_now();
  if (launches++ > 0 && now - quiet_since < QUIET_SECONDS) {
    return;
  }
  quiet_since = now;
  if (launches > 1) {
    fflush(stdout);
    fprintf(stderr, "  ... simulating, launch %" PRIu64 "\n", launches);
  }
}

void sim_run_kernel(void (*run)(const void *body), const void *body, size_t bytes) {
  if (is_in_kernel() || configured_count == 0) { // launch_kernel() has launched it, or nothing has
    run(body);
    return;
  }
  for (size_t i = 0; i < bytes / sizeof(void *); ++i) { // any parameter may be a pointer
    forbid_symbol(((const void *const *)body)[i]);
  }
  Launch launch = configured[--configured_count];
  launch.run = run;
  launch.arguments = body;
  launch.opted_in =
      opt_in_count > 0 ? opt_in_of(function_at(__builtin_return_address(0)))->bytes : 0;
  show_launches();
  const SimOutcome outcome = run_launch(&launch);
  if (outcome == SIM_FINISHED) {
    return;
  }
  if (outcome != SIM_FAULTED || !INSPECTED) {
    const Calls calls = present_calls(false);
    explain_calls(&calls);
  }
  if (outcome == SIM_FAULTED) {
    exit(STATUS_FAILED);
  }
  count_silent_refusal();
  set_error(cudaErrorInvalidValue); // as CUDA 13 does, whichever limit was passed
}
