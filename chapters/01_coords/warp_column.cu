/** @file
 * Variant: a warp covers 32 neighbours in one column of D, so its stores scatter as well.
 */
#define TILE_N 1
#define coords_kernel coords_warp_column
#include "kernel.cu"
