/** @file
 * Checking calls to the CUDA runtime.
 */
#pragma once

#include "common/status.h"

#include <cuda_runtime_api.h>

/** Exits, naming the call, unless it succeeds. */
#define CUDA_CHECK(call) require_cuda_success((call), #call)

/** See CUDA_CHECK. */
static inline void require_cuda_success(cudaError_t error, const char *call) {
  if (error != cudaSuccess) {
    fail(STATUS_FAILED, "%s: %s", call, cudaGetErrorString(error));
  }
}
