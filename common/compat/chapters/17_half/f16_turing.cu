/** @file
 * The kernel of chapter 9, on f16.
 */
#define HALF_IS_F16
#include "chapters/17_half/tensor_halves.h"

#define mma_sync_kernel f16_turing
#include "chapters/09_mma_sync/kernel.cu"
