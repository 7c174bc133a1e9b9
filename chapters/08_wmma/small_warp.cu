/** @file
 * Variant: a warp has a quarter of the accumulators, so each operand is used half as often.
 */
#define WARP_M 32
#define WARP_N 32
#define wmma_kernel wmma_small_warp
#include "kernel.cu"
