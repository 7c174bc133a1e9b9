/** @file
 * One row of kernel_table.def, for one type. objects.mk compiles this file once for each, and
 * defines the row's columns: TILE_M, TILE_N, STEP_BYTES, STAGES, BLOCKS_PER_SM and SWAPPED.
 */
#include "library/kernel_table.h"

#include TYPE_HEADER

enum { TILE_K = STEP_BYTES * 8 / A_BITS };

#if defined(__NVCC__) && defined(NEEDS_SM_90A) && defined(WGMMA_SINCE_CUDA) &&                     \
    __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < WGMMA_SINCE_CUDA
#pragma message("This CUDA cannot assemble wgmma for this type, so Hopper gets Ampere's kernels.")
EXPORTED const KernelInstance KERNEL_NAME = {.form = TYPE_FORM};
#else
#include FAMILY_HEADER
#endif
