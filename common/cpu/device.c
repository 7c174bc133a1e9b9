// The simulator as the harness's device. Its kernels finish before launch_kernel() returns, and it
// has neither a library to race against nor a peak worth measuring.
#include "common/device.h"
#include "common/harness/inspector.h"
#include "common/sim/launch.h"
#include "common/sim/memory.h"
#include "common/sim/watch.h"

#include <string.h>

static double timer_started;

bool device_is_simulated(void) {
  return true;
}

const Inspector *device_inspector(void) {
  return INSPECTED ? &the_inspector : NULL;
}

Device device_open(int32_t index, const char *chapter) {
  (void)chapter;
  if (index != 0) {
    fail(STATUS_BAD_INPUT, "--device %d: the simulator is device 0, and there is no other", index);
  }
  // Address space is the only limit: a page takes real memory only once it is touched.
  Device device = {.toolkit = "cc " __VERSION__, .architecture = 90, .free_bytes = (size_t)1 << 44};
  snprintf(device.name, sizeof device.name, "CPU simulator%s", INSPECTED ? " with inspector" : "");
  return device;
}

// The inspector is told the name of every other allocation.
void *device_alloc(size_t bytes) {
  const Region *region = allocate_region(SIM_GLOBAL, "workspace", bytes);
  if (!region) {
    fail(STATUS_FAILED, "the simulator cannot map %zu bytes", bytes);
  }
  return region->start;
}

void device_free(void *memory) {
  if (memory) {
    free_region(region_at(memory));
  }
}

void device_copy(void *to, const void *from, size_t bytes) {
  memcpy(to, from, bytes);
}

bool device_finish(void) {
  return !has_silent_refusal();
}

void device_timer_start(void) {
  timer_started = seconds_now();
}

double device_timer_stop(void) {
  return (seconds_now() - timer_started) * 1e6;
}

Graph *graph_record(void (*launch)(void *context), void *context, int32_t count) {
  (void)launch, (void)context, (void)count;
  return NULL;
}

double graph_replay(const Graph *graph) {
  (void)graph;
  return 0;
}

void graph_free(Graph *graph) {
  (void)graph;
}

bool device_plain_product(const Gemm *problem) {
  (void)problem;
  return false;
}

bool device_double_sums(const Gemm *problem) {
  (void)problem;
  return false;
}

double device_peak_tops(const Device *device, Multiplier multiplier) {
  (void)device, (void)multiplier;
  return 0;
}

Baseline *baseline_open(const Batch *batch) {
  (void)batch;
  return NULL;
}

int32_t baseline_candidates(const Baseline *baseline) {
  (void)baseline;
  return 0;
}

bool baseline_launch(const Baseline *baseline, int32_t candidate, const Gemm *problem) {
  (void)baseline, (void)candidate, (void)problem;
  return false;
}

void baseline_close(Baseline *baseline) {
  (void)baseline;
}
