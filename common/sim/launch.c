// Runs a kernel on the CPU, one cluster of blocks after another.
#include "common/sim/launch.h"

#include "common/sim/fiber.h"
#include "common/sim/gpus.h"
#include "common/sim/names.h"
#include "common/sim/shared.h"
#include "common/sim/threads.h"
#include "common/text.h"

#include <string.h>

static Launch launch;
static const char *kernel_name; // NULL until a thread has entered it
static int64_t failures, silent_refusals;

static uint64_t count_of(dim3 size) {
  return (uint64_t)size.x * size.y * size.z;
}

static void require_shape(void) {
  const dim3 block = launch.block;
  const dim3 grid = launch.grid;
  if (count_of(block) < 1 || (double)block.x * block.y * block.z > MAX_BLOCK_THREADS ||
      block.z > MAX_BLOCK_DEPTH) {
    refuse_launch("it asks for blocks of %s threads, and a GPU allows 1 to %d in all, with at most "
                  "%d along z",
                  size_name(block), MAX_BLOCK_THREADS, MAX_BLOCK_DEPTH);
  }
  if (count_of(grid) < 1 || grid.x > INT32_MAX || max(grid.y, grid.z) > MAX_GRID_HEIGHT) {
    refuse_launch("it asks for a grid of %s blocks, and a GPU allows 1 to %d along x, and 1 to %d "
                  "along y and z",
                  size_name(grid), INT32_MAX, MAX_GRID_HEIGHT);
  }
  if (launch.cluster_blocks < 1 || launch.cluster_blocks > MAX_CLUSTER_BLOCKS ||
      (uint64_t)launch.cluster_blocks * count_of(block) > MAX_FIBERS ||
      grid.x % (uint32_t)launch.cluster_blocks != 0) {
    refuse_launch("it asks for %u blocks in clusters of %d; the simulator allows whole clusters of "
                  "1 to %d, with %d threads at most",
                  grid.x, launch.cluster_blocks, MAX_CLUSTER_BLOCKS, MAX_FIBERS);
  }
}

void require_shared_room(size_t static_bytes) {
  const size_t bytes = static_bytes + launch.shared_bytes;
  const size_t most = (size_t)simulated_gpu->block_shared_bytes;
  char parts[96] = "";
  if (static_bytes > 0) {
    snprintf(parts, sizeof parts, " (%zu static, %zu dynamic)", static_bytes, launch.shared_bytes);
  }
  if (launch.shared_bytes > most || bytes > most) {
    refuse_launch("it asks for %zu bytes of shared memory%s; the %s allows a block %zu", bytes,
                  parts, simulated_gpu->name, most);
  }
  if (launch.opted_in == 0 && bytes > SHARED_WITHOUT_OPTING_IN) {
    refuse_launch("it asks for %zu bytes of shared memory%s; a GPU allows a block %d until "
                  "cudaFuncSetAttribute() raises cudaFuncAttributeMaxDynamicSharedMemorySize",
                  bytes, parts, SHARED_WITHOUT_OPTING_IN);
  }
  if (launch.opted_in > 0 && launch.shared_bytes > launch.opted_in) {
    refuse_launch("it asks for %zu bytes of dynamic shared memory, and cudaFuncSetAttribute() has "
                  "allowed it %zu",
                  launch.shared_bytes, launch.opted_in);
  }
}

// Each instance of a template has a name of its own, such as "sum [T = int; N = 4]".
static const char *full_name(const char *name, const char *signature) {
  static Words made;
  const char *arguments = strstr(signature, " [with ");
  if (!arguments) {
    return name;
  }
  size_t i = 0;
  while (i < made.count && made.at[i] != signature) {
    i += 2;
  }
  if (i == made.count) {
    add_words(&made, signature, text("%s [%s", name, arguments + strlen(" [with ")), NULL);
  }
  return made.at[i + 1];
}

void sim_enter_kernel(const char *name, const char *signature, int most_threads) {
  if (!is_in_kernel()) {
    fail(STATUS_FAILED, "the host calls the kernel %s as a function. A kernel must be launched.",
         name);
  }
  if (!kernel_name) {
    kernel_name = full_name(name, signature);
    if (most_threads > 0 && threads_per_block() > most_threads) {
      refuse_launch("it asks for blocks of %d threads, and __launch_bounds__ allows %d",
                    threads_per_block(), most_threads);
    }
  }
}

static void call_kernel(void) {
  launch.run(launch.arguments);
}

static void run_grid(void) {
  require_shape();
  require_shared_room(0);
  gridDim = launch.grid;
  blockDim = launch.block;
  kernel_name = NULL;
  begin_shared_memory(launch.shared_bytes);
  WATCH(watch_launch(launch.overlaps));
  const uint64_t blocks = count_of(gridDim);
  for (uint64_t block = 0; block < blocks; block += (uint64_t)launch.cluster_blocks) {
    show_progress("simulating", (int64_t)block, (int64_t)blocks);
    restart_watchdog(launch.extra_seconds);
    spoil_shared_memory(launch.cluster_blocks);
    run_cluster(block, launch.cluster_blocks, call_kernel);
  }
  WATCH(watch_launch_end());
}

SimOutcome run_launch(const Launch *wanted) {
  launch = *wanted;
  const SimOutcome outcome = run_catching_faults(run_grid);
  failures += outcome != SIM_FINISHED;
  return outcome;
}

const char *running_kernel(void) {
  return kernel_name ? kernel_name : "a kernel";
}

void count_failure(void) {
  ++failures;
}

void count_silent_refusal(void) {
  ++silent_refusals;
}

bool has_silent_refusal(void) {
  return silent_refusals > 0;
}

int64_t failure_count(void) {
  return failures;
}
