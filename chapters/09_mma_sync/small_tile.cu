/** @file
 * Variant: the tile of chapter 8.
 */
#define SMALL_TILE
#define mma_sync_kernel mma_sync_small_tile
#include "kernel.cu"
