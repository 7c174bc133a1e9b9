#include "tests/library/neighbours.h"

#include "common/device.h"
#include "common/isa/grid_dependency.h"
#include "common/launch.h"

enum { BLOCKS = 64, THREADS = 256, JUNK = 0xFF /* NaN in every float */, DAWDLE_CYCLES = 500000 };

static __device__ __forceinline__ void write_spans(const Spans *spans, bool restores) {
  for (int32_t i = 0; i < spans->count; ++i) {
    for (size_t at = blockIdx.x * THREADS + threadIdx.x; at < spans->bytes[i];
         at += (size_t)BLOCKS * THREADS) {
      spans->start[i][at] = restores ? spans->saved[i][at] : (uint8_t)JUNK;
    }
  }
}

static __global__ void spoil(const Spans spans) {
  launch_dependents();
  grid_dependency_wait();
  write_spans(&spans, false);
}

static __global__ void restore_late(const Spans spans) {
  grid_dependency_wait();
  launch_dependents();
#ifdef __NVCC__
  for (const int64_t start = clock64(); clock64() - start < DAWDLE_CYCLES;) {
  }
#endif
  write_spans(&spans, true);
}

// From its first span to its second.
static __global__ void copy_without_waiting(const Spans spans) {
  *spans.start[1] = *(const volatile uint8_t *)spans.start[0];
  grid_dependency_wait();
}

DEFINE_LAUNCHER(launch_on_spans, Spans)

static bool launch(void (*kernel)(Spans), const Spans *spans, int32_t blocks, int32_t threads) {
  overlap_launches(true);
  const bool launched = launch_on_spans(kernel, (LaunchConfig){blocks, threads, 0, 1}, spans);
  overlap_launches(false);
  return launched;
}

EXPORTED bool spoil_spans(const Spans *spans) {
  return launch(spoil, spans, BLOCKS, THREADS);
}

EXPORTED bool write_spans_late(Spans *spans) {
  for (int32_t i = 0; i < spans->count; ++i) {
    spans->saved[i] = (uint8_t *)device_alloc(spans->bytes[i]);
    device_copy(spans->saved[i], spans->start[i], spans->bytes[i]);
  }
  return spoil_spans(spans) && launch(restore_late, spans, BLOCKS, THREADS);
}

EXPORTED void free_spans(Spans *spans) {
  for (int32_t i = 0; i < spans->count; ++i) {
    device_free(spans->saved[i]);
  }
}

// The first try may be spent on loading the kernel.
EXPORTED bool overlap_can_be_seen(void) {
  uint8_t *bytes = (uint8_t *)device_alloc(2);
  uint8_t seen = 0;
  for (int attempt = 0; attempt < 20 && seen != JUNK; ++attempt) {
    const uint8_t zeros[2] = {0, 0};
    device_copy(bytes, zeros, 2);
    Spans first = {{bytes}, {NULL}, {1}, 1};
    const Spans both = {{bytes, bytes + 1}, {NULL}, {1, 1}, 2};
    if (write_spans_late(&first) && launch(copy_without_waiting, &both, 1, 1) && device_finish()) {
      device_copy(&seen, bytes + 1, 1);
    }
    free_spans(&first);
  }
  device_free(bytes);
  return seen == JUNK;
}
