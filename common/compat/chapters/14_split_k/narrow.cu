/** @file
 * The kernel of chapter 13, with half the tile. Its sums leave room to hold all of the last tile's.
 */
#define WGMMA_N 128
#define STAGES 6
#define HELD_SLABS 4
#define CLUSTER_BLOCKS 1

#ifndef persistent_kernel
#define persistent_kernel narrow_kernel
#endif
#include "chapters/13_persistent/kernel.cu"
