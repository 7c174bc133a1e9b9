/** @file
 * Variant: each block takes one tile, and ends.
 */
#define PERSISTENT false
#define persistent_kernel persistent_one_tile
#include "chapters/13_persistent/kernel.cu"
