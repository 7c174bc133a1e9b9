/** @file
 * Variant: all of a tile is stored before the next is begun.
 */
#define DEFERRED_SUBTILES 0
#define persistent_kernel persistent_no_backlog
#include "kernel.cu"
