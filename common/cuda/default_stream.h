// CUDA's default stream cannot be recorded into a graph, so graph.c lends another in its place.
#pragma once

#include <cuda_runtime_api.h>

// Where a launch goes that names no stream. NULL in the library.
extern cudaStream_t default_stream;
