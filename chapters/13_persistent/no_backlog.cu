/** @file
 * Variant: all of a tile is stored before the next is begun.
 */
#define HELD_SLABS 0
#define persistent_kernel persistent_no_backlog
#include "chapters/13_persistent/kernel.cu"
