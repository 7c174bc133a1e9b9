// How a kernel is launched in C++: common/translate makes a lambda of its body. The inspector
// follows no call further out than this file.
#pragma once

#include "cuda_runtime_api.h"

#include <type_traits>
#include <utility>

// As on a GPU, a thread gets the parameters' bytes, and no constructor or destructor is run.
template <class Body>
__attribute__((no_sanitize("thread"), no_sanitize_coverage)) void sim_run_copy(const void *body) {
  alignas(Body) char copy[sizeof(Body)];
  __builtin_memcpy(copy, body, sizeof copy);
  (*reinterpret_cast<Body *>(copy))();
}

// It is inlined so that the runtime, by its caller, knows which kernel this is.
template <class Body> SIM_INLINE void sim_run_body(const Body &body) {
  sim_run_kernel(sim_run_copy<Body>, &body, sizeof body);
}

template <class... Parameters, size_t... numbers>
void sim_call(void (*kernel)(Parameters...), void **arguments, std::index_sequence<numbers...>) {
  kernel(*static_cast<Parameters *>(arguments[numbers])...);
}

template <class... Parameters>
cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = 0) {
  sim_configure(grid, block, shared_bytes, stream);
  sim_call(kernel, arguments, std::index_sequence_for<Parameters...>());
  return cudaPeekAtLastError();
}

inline cudaError_t cudaLaunchKernel(const void *, dim3, dim3, void **, size_t = 0,
                                    cudaStream_t = 0) {
  sim_give_up("the simulator cannot launch a kernel through a void *. Give cudaLaunchKernel() the "
              "kernel itself.");
}
