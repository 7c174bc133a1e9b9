/** @file
 * Variant: a warp covers 32 neighbours in one row of D, so each load of B touches 32 sectors.
 */
// [variant]
#define TILE_N 32
#define coords_kernel coords_warp_row
#include "kernel.cu"
// [variant]
