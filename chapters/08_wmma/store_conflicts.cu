/** @file
 * Variant: the squares are not padded, so the stores that fill them collide in fours.
 */
#define SQUARE_PADDING 0
#define wmma_kernel wmma_store_conflicts
#include "kernel.cu"
