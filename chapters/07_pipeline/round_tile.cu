/** @file
 * Variant: tiles of 128 rows, which share out less evenly over an H100 at 4096³.
 */
#define THREAD_M 16
#define pipeline_kernel pipeline_round_tile
#include "kernel.cu"
