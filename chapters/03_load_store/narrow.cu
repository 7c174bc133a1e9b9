/** @file
 * Variant: every access to a tile moves one byte.
 */
#define ACCESS_BYTES 1
#define load_store_kernel load_store_narrow
#include "kernel.cu"
