/** @file
 * Variant: threads take the rows of a tile in plain order, so their stores collide in pairs.
 */
#define SEAT_ROW(row) (row)
#define pipeline_kernel pipeline_store_conflicts
#include "chapters/07_pipeline/kernel.cu"
