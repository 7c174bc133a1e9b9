/** @file
 * Variant: jobs go along whole rows of D, with no bands.
 */
#define BAND_JOBS 1
#define persistent_kernel persistent_row_order
#include "chapters/13_persistent/kernel.cu"
