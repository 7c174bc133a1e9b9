// What the parts of the runtime share. Every call has finished by the time that it returns.
//
// A mistake that CUDA leaves undefined, such as a copy past an allocation, ends the program at its
// line. One that a program may rightly probe for, such as too large an allocation, is only an
// error.
#pragma once

#include "common/inspect/source.h"
#include "common/sim/memory.h"
#include "common/sim/watch.h"
#include "common/simulate/include/cuda_runtime_api.h"

// Keeps an error for cudaGetLastError(), and gives it back.
cudaError_t set_error(cudaError_t error);

// Ends the program if the host has pointed at a __device__ variable as if it were its own.
void forbid_symbol(const void *address);

// Whether the program has made a stream.
bool has_made_stream(void);

// Keeps kernels' printf() back until the host waits for them, as a GPU does.
void hold_kernel_output(void);

// Prints what has been kept back.
void print_held_output(void);

// Ends the program unless the caller is the thread of the host that first used the runtime.
void require_first_thread(void);
