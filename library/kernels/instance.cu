/** @file
 * One row of kernel_table.def. objects.mk compiles this file once for each, and defines the row's
 * columns: TILE_M, TILE_N, TILE_K, STAGES, CLUSTER_BLOCKS and BLOCKS_PER_SM.
 */
#include "library/kernel_table.h"

#include TYPE_HEADER

#if defined(__NVCC__) && defined(NEEDS_SM_90A) &&                                                  \
    __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < WGMMA_SINCE_CUDA
#pragma message("This CUDA cannot assemble wgmma for this type, so Hopper gets Ampere's kernels.")
EXPORTED const KernelInstance KERNEL_NAME = {.form = TYPE_FORM};
#else
#include FAMILY_HEADER
#endif
