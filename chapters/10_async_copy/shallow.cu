/** @file
 * Variant: the same memory, as six stages of half the depth.
 */
#define TILE_K 64
#define STAGES 6
#define async_copy_kernel async_copy_shallow
#include "kernel.cu"
