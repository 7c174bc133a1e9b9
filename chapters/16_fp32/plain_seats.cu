/** @file
 * Variant: lanes are in plain order, so those that load the same columns of B are far apart.
 */
#include "library/types/f32.h"

#define KERNEL_NAME fp32_plain_seats
enum { TILE_M = 128, TILE_N = 128, TILE_K = 16, STAGES = 2, BLOCKS_PER_SM = 2 };
enum { THREAD_M = 8, THREAD_N = 8, PAIRED_LANES = false };

#include "library/kernels/transposed_tiles.h"

#include "library/kernels/simt_kernel.h"
