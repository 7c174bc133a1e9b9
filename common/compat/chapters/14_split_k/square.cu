/** @file
 * The kernel of small.cu, with twice the tile.
 */
#define WARPGROUPS 2
#define STAGES 6
#ifndef small_kernel
#define small_kernel square_kernel
#endif
#include "chapters/14_split_k/small.cu"
