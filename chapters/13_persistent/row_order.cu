/** @file
 * Variant: work goes along whole rows of D, with no raster groups.
 */
#define GROUP_ROWS 1
#define persistent_kernel persistent_row_order
#include "kernel.cu"
