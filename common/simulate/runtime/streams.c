// Work is done in the order in which it is asked for, so a stream has nothing to hold.
#include "common/simulate/runtime/runtime.h"

#include "common/sim/print.h"
#include "common/text.h"

#include <stdlib.h>

struct CUevent_st {
  bool is_timed;
  double recorded_at; // 0 until it is
};

static bool made_stream;
static FILE *held;
static Bytes held_text;

void hold_kernel_output(void) {
  held = open_bytes(&held_text);
  redirect_kernel_output(held);
}

void print_held_output(void) {
  if (held && fflush(held) == 0) {
    fwrite(held_text.data, 1, held_text.size, stdout);
    rewind(held);
  }
}

cudaError_t cudaDeviceSynchronize(void) {
  require_first_thread();
  WATCH(watch_synchronize());
  print_held_output();
  return cudaSuccess;
}

bool has_made_stream(void) {
  return made_stream;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  made_stream = true;
  *stream = allocate(1);
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  (void)flags;
  return cudaStreamCreate(stream);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
  (void)priority;
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  *least = *greatest = 0;
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  if ((uintptr_t)stream <= 2) { // the three that are built in
    return set_error(cudaErrorInvalidResourceHandle);
  }
  free(stream);
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  (void)stream;
  return cudaDeviceSynchronize();
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  (void)stream, (void)flags;
  return event ? cudaSuccess : set_error(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  cudaStreamSynchronize(stream);
  function(data);
  return cudaSuccess;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data,
                                  unsigned flags) {
  (void)flags;
  function(stream, cudaStreamSynchronize(stream), data);
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  *event = allocate(sizeof **event);
  (*event)->is_timed = !(flags & cudaEventDisableTiming);
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  const cudaError_t error = event ? cudaSuccess : set_error(cudaErrorInvalidResourceHandle);
  free(event);
  return error;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  (void)stream;
  if (!event) {
    return set_error(cudaErrorInvalidResourceHandle);
  }
  event->recorded_at = seconds_now();
  return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return event ? cudaDeviceSynchronize() : set_error(cudaErrorInvalidResourceHandle);
}

static bool has_time(cudaEvent_t event) {
  return event && event->is_timed && event->recorded_at > 0;
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  static bool has_warned;
  if (!has_time(start) || !has_time(end)) {
    return set_error(cudaErrorInvalidResourceHandle);
  }
  if (!has_warned) {
    has_warned = true;
    fflush(stdout);
    fputs("note: times between events are the simulator's, and say nothing about a GPU's speed.\n",
          stderr);
  }
  *milliseconds = (float)((end->recorded_at - start->recorded_at) * 1e3);
  return cudaSuccess;
}
