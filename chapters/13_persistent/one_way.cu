/** @file
 * Variant: every raster group runs from left to right, and every tile from k = 0.
 */
#define ZIGZAG false
#define persistent_kernel persistent_one_way
#include "kernel.cu"
