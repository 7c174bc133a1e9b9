/** @file
 * Variant: stages of half the depth, so that two blocks fit in an SM of any GPU from Ampere on.
 */
#define TILE_K 64
#define async_copy_kernel async_copy_compact
#include "kernel.cu"
