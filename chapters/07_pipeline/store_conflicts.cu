/** @file
 * Variant: threads take the rows of a tile in plain order, so their stores collide in pairs.
 */
#define SPREAD_ROWS false
#define pipeline_kernel pipeline_store_conflicts
#include "kernel.cu"
