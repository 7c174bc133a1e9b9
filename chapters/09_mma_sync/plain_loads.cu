/** @file
 * Variant: each lane loads its four words for itself, with no ldmatrix.
 */
#define USE_LDMATRIX false
#define mma_sync_kernel mma_sync_plain_loads
#include "chapters/09_mma_sync/kernel.cu"
