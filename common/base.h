/** @file
 * What every file starts from, whether cc compiles it or nvcc does.
 */
#pragma once

#include <assert.h>
#include <math.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define EXPORTED extern "C"
#else
/** Marks a name that C files and CUDA files share. */
#define EXPORTED
#endif

enum { WARP_THREADS = 32 /**< Threads that execute an instruction together. */ };
