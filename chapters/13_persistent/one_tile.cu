/** @file
 * Variant: each block takes one tile, and ends.
 */
#define CLUSTERS(problem) coord_count(work_grid(problem))
#define persistent_kernel persistent_one_tile
#include "kernel.cu"
