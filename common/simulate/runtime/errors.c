#include "common/simulate/runtime/runtime.h"

#include "common/sim/threads.h"

static cudaError_t last_error;

cudaError_t set_error(cudaError_t error) {
  return last_error = error;
}

cudaError_t cudaPeekAtLastError(void) {
  return last_error;
}

cudaError_t cudaGetLastError(void) {
  const cudaError_t error = last_error;
  last_error = cudaSuccess;
  return error;
}

static const char *text_of(cudaError_t error, bool is_name) {
#define ROW(name, number, words) {name, #name, words},
  static const struct {
    cudaError_t error;
    const char *name, *words;
  } rows[] = {SIM_ERRORS(ROW)};
  for (size_t i = 0; i < sizeof rows / sizeof *rows; ++i) {
    if (rows[i].error == error) {
      return is_name ? rows[i].name : rows[i].words;
    }
  }
  return "unrecognized error code";
}

const char *cudaGetErrorName(cudaError_t error) {
  return text_of(error, true);
}

const char *cudaGetErrorString(cudaError_t error) {
  return text_of(error, false);
}

cudaError_t sim_hint(int unused, ...) {
  (void)unused;
  return cudaSuccess;
}

void sim_give_up(const char *sentence) {
  give_up("%s", sentence);
}

void require_first_thread(void) {
  static bool has_been_used;
  static _Thread_local bool is_first;
  is_first |= !has_been_used;
  has_been_used = true;
  if (!is_first) {
    give_up("the simulator takes CUDA's calls from only one thread of the host.");
  }
  if (is_in_kernel()) {
    give_up("the simulator takes the runtime's calls only from the host, not from a kernel.");
  }
}
