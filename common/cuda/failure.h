// How launch.c and tensor_map.c tell of a failure. They are in the library too, which must neither
// print nor exit, so they only note the cause.
#pragma once

#include "common/status.h"

#include <cuda_runtime_api.h>

#define BAD_TENSOR_MAP cudaErrorInvalidTexture // the runtime has no code for one

// Keeps the message for launch_failure(), and calls the listener. Gives false.
PRINTF_LIKE(2) bool note_failure(cudaError_t error, const char *format, ...);

// NULL in the library. device_open() sets it to something that prints.
extern void (*failure_listener)(cudaError_t error);
