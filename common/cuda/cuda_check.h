// What the files of the CUDA back end share.
#pragma once

#include "common/status.h"

#include <cuda_runtime_api.h>

#define CUDA_CHECK(call) require_cuda_success((call), #call)

void require_cuda_success(cudaError_t error, const char *call);
